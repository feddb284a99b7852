// Queries, mutations and subscriptions, and what to do about each way that they fail.

import { textOf } from "./operations.js";
import { session } from "./session.js";
import { pauseAfter, Socket } from "./socket.js";

const MOST_RETRIES = 5;

/** Here UNAUTHENTICATED means a wrong password or code, and says nothing of the present token. */
const WAYS_IN = ["signIn", "recoverAccount"];

/** The server said no. It has the fields of a UserError, such as `code`. */
export class Refusal extends Error {
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
  }
}

/** Fires "activity" whenever something has arrived, or the connection has come or gone. */
export const network = new EventTarget();
const announce = () => network.dispatchEvent(new Event("activity"));

export const socket = new Socket(new URL("graphql", location).href.replace(/^http/, "ws"), {
  greeting: () => (session.token ? { Authorization: `Bearer ${session.token}` } : {}),
  onChange: announce,
});

session.addEventListener("change", () => socket.reconnect());
addEventListener("online", () => socket.reconnect());

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The operation's one field. A refusal is thrown, whether at the top level or in a payload. */
export async function query(operation, variables = {}) {
  for (let failures = 0; ; failures++) {
    try {
      return unwrap(await resultOf(operation, variables));
    } catch (error) {
      if (error.code !== "UNAVAILABLE" || failures === MOST_RETRIES) throw error;
    } finally {
      announce();
    }
    await sleep(pauseAfter(failures));
  }
}

/** Every attempt bears the same requestId, so the change is made once however often it is sent. */
export function mutate(operation, variables = {}) {
  const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return query(operation, { ...variables, requestId });
}

/**
 * Calls `onData` with each result, until the server completes it or `signal` aborts.
 * `variables()` is called again after each break, and should resume from the last result.
 * With `isQuiet` the page is redrawn at the end, and not for each result.
 */
export async function subscribe(operation, { variables = () => ({}), onData, signal, isQuiet }) {
  let failures = 0;
  const deliver = (data) => {
    failures = 0;
    onData(data);
    if (!isQuiet) announce();
  };
  while (!signal.aborted) {
    try {
      return await stream(operation, variables, deliver, signal);
    } catch (error) {
      if (error.code !== "UNAVAILABLE" && error.code !== "RATE_LIMITED") throw error;
    } finally {
      announce();
    }
    await sleep(pauseAfter(failures++));
  }
}

function resultOf(operation, variables) {
  return new Promise((resolve) => {
    const stop = socket.start({
      payload: () => ({ query: textOf(operation), variables }),
      onResult(result) {
        stop();
        resolve(result);
      },
    });
  });
}

function stream(operation, variables, onData, signal) {
  return new Promise((resolve, reject) => {
    const stop = socket.start({
      payload: () => ({ query: textOf(operation), variables: variables() }),
      onComplete: resolve,
      onResult(result) {
        try {
          onData(unwrap(result));
        } catch (error) {
          stop();
          reject(error);
        }
      },
    });
    signal.addEventListener("abort", () => {
      stop();
      resolve();
    });
  });
}

function unwrap({ data, errors }) {
  if (errors) {
    const [{ message, extensions }] = errors;
    refuse({ code: "INTERNAL", ...extensions, message });
  }
  const [[field, value]] = Object.entries(data);
  if (value?.error) refuse(value.error, field);
  return value;
}

function refuse(error, field) {
  const refusal = new Refusal(error);
  if (refusal.code === "UNAUTHENTICATED" && !WAYS_IN.includes(field)) session.end(refusal);
  throw refusal;
}
