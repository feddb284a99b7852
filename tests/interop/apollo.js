// A whole game through Apollo Client, with one seat for each transport that is named. After each
// move, every normalised cache must hold just what the server would answer.

import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  ApolloClient,
  ApolloLink,
  CombinedGraphQLErrors,
  HttpLink,
  InMemoryCache,
} from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { WebSocketLink } from "@apollo/client/link/ws";
import { addTypenameToDocument } from "@apollo/client/utilities";
import { buildSchema, isAbstractType, parse } from "graphql";
import { createClient } from "graphql-ws";
import { firstValueFrom, tap } from "rxjs";
import { SubscriptionClient } from "subscriptions-transport-ws";
import WebSocket from "ws";
import { aLegalMove, ask, Follower, operations, passed } from "./support.js";
import { settings, signIn, url, wire } from "./support.js";

globalThis.WebSocket ??= WebSocket; // Node 20 has none.

const [kind, ...transports] = settings;

const sdl = readFileSync(new URL("../../schema/schema.graphql", import.meta.url), "utf8");
const schema = buildSchema(sdl);
const possibleTypes = Object.fromEntries(
  Object.values(schema.getTypeMap())
    .filter(isAbstractType)
    .map((type) => [type.name, schema.getPossibleTypes(type).map(({ name }) => name)]),
);

const retry = new RetryLink({
  delay: { initial: 10, max: 100 },
  attempts: { max: Infinity, retryIf: (error) => !CombinedGraphQLErrors.is(error) },
});

const resume = new ApolloLink((operation, forward) =>
  forward(operation).pipe(
    tap(({ data }) => {
      const afterVersion = data?.gameUpdates?.version;
      if (afterVersion) operation.variables = { ...operation.variables, afterVersion };
    }),
  ),
);

const liveLinks = {
  websocket: (address, headers) =>
    new GraphQLWsLink(
      createClient({
        url: address.replace("http", "ws"),
        connectionParams: headers,
        retryAttempts: 0,
      }),
    ),
  legacy: (address, headers) =>
    new WebSocketLink(
      new SubscriptionClient(address.replace("http", "ws"), { connectionParams: headers }, WebSocket),
    ),
  multipart: (address, headers) => new HttpLink({ uri: address, headers }),
};

async function sitDown(transport) {
  const headers = await signIn(transport);
  const way = await wire();
  const requests = [];
  const http = new HttpLink({
    uri: url,
    headers,
    fetch(address, options) {
      const hasText = (options.body ?? address).includes("query");
      requests.push(`${options.method} ${hasText ? "text" : "hash"}`);
      return fetch(address, options);
    },
  });
  const persisted = new PersistedQueryLink({
    sha256: (query) => createHash("sha256").update(query).digest("hex"),
    useGETForHashedQueries: true,
  });
  const resuming = transport === "legacy" ? [] : [retry, resume];
  const live = ApolloLink.from([...resuming, liveLinks[transport](way.url, headers)]);
  const client = new ApolloClient({
    cache: new InMemoryCache({ possibleTypes }),
    // A move's answer can come after a later update, and would take the cache back.
    defaultOptions: { mutate: { fetchPolicy: "no-cache" } },
    link: persisted.split(({ operationType }) => operationType === "subscription", live, http),
  });
  return { transport, headers, way, requests, client, follower: new Follower() };
}

async function change(seat, name, variables) {
  const { data } = await seat.client.mutate({ mutation: operations[name], variables });
  const [{ game, error }] = Object.values(data);
  assert.equal(error, null);
  return game;
}

const seats = await Promise.all(transports.map(sitDown));
const [host, ...guests] = seats;
const table = { seats: seats.length, firstSeat: 0 };
const { id: gameId, inviteCode } = await change(host, `Create${kind}Game`, { table });
const theGame = { query: operations.Game, variables: { id: gameId } };
const cached = (seat) => seat.client.readQuery(theGame).game;

async function follow(seat) {
  await seat.client.query(theGame);
  seat.client.subscribe({ query: operations.GameUpdates, variables: { gameId } }).subscribe({
    next({ data, error }) {
      assert.ifError(error);
      seat.follower.next(data.gameUpdates);
    },
    complete: () => seat.follower.complete(),
  });
  await seat.follower.reaches(1);
}

async function checkCaches({ version }) {
  for (const seat of seats) {
    await seat.follower.reaches(version);
    const truth = await ask(addTypenameToDocument(operations.Game), { id: gameId }, seat.headers);
    assert.deepEqual(cached(seat), truth.game);
  }
}

async function move(game) {
  const mover = seats[game.activeSeats[0]];
  await mover.follower.reaches(game.version);
  const [name, variables] = aLegalMove(cached(mover));
  return change(mover, name, { gameId, ...variables });
}

let game;
await follow(host);
for (const guest of guests) {
  game = await change(guest, "JoinGame", { inviteCode });
  await follow(guest);
}

// An event that carries an earlier state, and a query for one, must not take a cache back.
game = await move(game);
game = await change(host, "RequestUndo", { gameId });
for (const guest of guests) {
  game = await change(guest, "AnswerUndo", { gameId, undoId: game.undoRequest.id, agree: true });
}
await checkCaches(game);
await host.client.query({ query: operations.GameAt, variables: { gameId, version: seats.length + 1 } });
await checkCaches(game);

// Two versions pass while the seats that can resume are cut off.
const mends = seats.filter((seat) => seat.transport !== "legacy").map((seat) => seat.way.cut());
game = await move(game);
game = await change(host, "RequestUndo", { gameId });
for (const mend of mends) mend();

while (game.status === "PLAYING") {
  await checkCaches(game);
  game = await move(game);
}
for (const seat of seats) await seat.follower.sawEachVersionOnce();
await checkCaches(host.follower.game);

for (const { client, requests } of seats) {
  const query = parse(`query Unseen${randomUUID().replaceAll("-", "")} { me { id } }`);
  requests.length = 0;
  await client.query({ query, fetchPolicy: "network-only" });
  await client.query({ query, fetchPolicy: "network-only" });
  assert.deepEqual(requests, ["GET hash", "POST text", "GET hash"]);

  const variables = { gameId, afterVersion: 9999 };
  const { error } = await firstValueFrom(
    client.subscribe({ query: operations.GameUpdates, variables }),
  );
  // Apollo does not know the legacy client's errors for GraphQL's, and wraps them.
  assert.equal((error.errors?.[0] ?? error.cause).extensions.code, "RESYNC");
}
passed();
