// An operation for one particular token. The websocket would send it for whoever is signed in
// by the time that it has a connection.

import { Refusal } from "./client.js";
import { textOf } from "./operations.js";

const TIMEOUT_MS = 30_000;
const NO_ANSWER = { code: "UNAVAILABLE", message: "The server cannot be reached. Try again." };

/** As `query`, but it is tried once, and its refusal signs nobody out. */
export async function queryAs(token, operation, variables = {}) {
  const { data, errors } = await fetch("graphql", {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ query: textOf(operation), variables }),
    keepalive: true,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then((response) => response.json())
    .catch(() => ({}));
  if (errors) throw new Refusal({ ...errors[0].extensions, message: errors[0].message });
  if (!data) throw new Refusal(NO_ANSWER);
  const [value] = Object.values(data);
  if (value?.error) throw new Refusal(value.error);
  return value;
}
