// A whole game of Parade through urql. One seat subscribes with graphql-sse and loses its
// connection on the way; the other uses urql's own reader of events.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { Client, fetchExchange, subscriptionExchange } from "@urql/core";
import { persistedExchange } from "@urql/exchange-persisted";
import { createClient } from "graphql-sse";
import { onEnd, pipe, subscribe } from "wonka";
import { aLegalMove, Follower, operations, passed, signIn, url, wire } from "./support.js";

function overSse(address, headers) {
  const sse = createClient({ url: address, headers, retry: async () => {} });
  return subscriptionExchange({
    forwardSubscription: (body) => ({
      subscribe(sink) {
        const request = { ...body, variables: { ...body.variables } };
        const next = (result) => {
          const version = result.data?.gameUpdates?.version;
          if (version) request.variables.afterVersion = version;
          sink.next(result);
        };
        return { unsubscribe: sse.subscribe(request, { ...sink, next }) };
      },
    }),
  });
}

async function sitDown(name, sseAddress) {
  const headers = await signIn(name);
  const requests = [];
  const client = new Client({
    url,
    fetchOptions: { headers },
    fetchSubscriptions: !sseAddress,
    exchanges: [
      persistedExchange({ enableForMutation: true }),
      ...(sseAddress ? [overSse(sseAddress, headers)] : []),
      fetchExchange,
    ],
    fetch(address, options) {
      requests.push(`${options.method} ${address.includes("query=") ? "text" : "hash"}`);
      return fetch(address, options);
    },
  });
  return { client, requests, follower: new Follower() };
}

async function change(seat, name, variables) {
  const { data, error } = await seat.client.mutation(operations[name], variables);
  assert.ifError(error);
  const [payload] = Object.values(data);
  assert.equal(payload.error, null);
  return payload.game;
}

const way = await wire();
const seats = [await sitDown("graphql-sse", way.url), await sitDown("fetch")];
const table = { firstSeat: 0 };
const { id: gameId, inviteCode } = await change(seats[0], "CreateParadeGame", { table });
let game = await change(seats[1], "JoinGame", { inviteCode });

for (const { client, follower } of seats) {
  pipe(
    client.subscription(operations.GameUpdates, { gameId }),
    onEnd(() => follower.complete()),
    subscribe(({ data, error, hasNext }) => {
      assert.ifError(error);
      // When a stream ends, urql gives its last result again.
      if (hasNext) follower.next(data.gameUpdates);
    }),
  );
  await follower.reaches(game.version);
}

async function move() {
  const mover = seats[game.activeSeats[0]];
  await mover.follower.reaches(game.version);
  const [name, variables] = aLegalMove(mover.follower.game);
  game = await change(mover, name, { gameId, ...variables });
}

const mend = way.cut();
await move();
await move();
mend();
while (game.status === "PLAYING") await move();

for (const { client, follower, requests } of seats) {
  await follower.sawEachVersionOnce();
  const { data } = await client.query(operations.Game, { id: gameId });
  assert.deepEqual(data.game, follower.game);

  const query = `query Unseen${randomUUID().replaceAll("-", "")} { me { id } }`;
  requests.length = 0;
  assert.ok((await client.query(query)).data.me.id);
  assert.ok((await client.query(query)).data.me.id);
  assert.deepEqual(requests, ["GET hash", "GET text", "GET hash"]);

  const { error } = await client.subscription(operations.GameUpdates, { gameId, afterVersion: 999 });
  assert.equal(error.graphQLErrors[0].extensions.code, "RESYNC");
}
passed();
