// Plays Parade against a built-in bot, always taking as few cards as it can.
//
//     npm ci && npm run build && npm start -- http://127.0.0.1:8000/graphql
//
// Every variable and result below is typed by what GraphQL Code Generator made of schema/.

import { randomUUID } from "node:crypto";
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import { createClient } from "graphql-sse";
import * as api from "./generated/graphql.js";

const headers: Record<string, string> = {};
const client = createClient({
  url: process.argv[2] ?? "http://127.0.0.1:8000/graphql",
  headers: () => headers,
});

/** After a dropped connection, graphql-sse sends `variables` again, as they then are. */
async function* results<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): AsyncGenerator<Data> {
  const query = print(document);
  for await (const { data, errors } of client.iterate<Data>({ query, variables })) {
    if (errors || !data) throw new Error(errors?.[0]?.message);
    yield data;
  }
}

/** The one field of a mutation. A refusal is thrown. */
async function change<
  Data extends Record<string, string | { error?: api.ErrorFragment | null }>,
  Variables extends Record<string, unknown>,
>(document: TypedDocumentNode<Data, Variables>, variables: NoInfer<Variables>): Promise<Data> {
  for await (const data of results(document, variables)) {
    const [payload] = Object.values(data);
    if (typeof payload === "object" && payload.error) throw new Error(payload.error.message);
    return data;
  }
  throw new Error("The server sent no answer.");
}

const { signInAsGuest } = await change(api.SignInAsGuestDocument, { name: "TypeScript" });
headers.Authorization = `Bearer ${signInAsGuest.token}`;

const { createParadeGame } = await change(api.CreateParadeGameDocument, {
  requestId: randomUUID(),
});
const gameId = createParadeGame.game!.id;
await change(api.AddBotDocument, { gameId, level: "EASY", requestId: randomUUID() });

const following: api.GameUpdatesSubscriptionVariables = { gameId };
let hasDiscarded = false;

for await (const { gameUpdates } of results(api.GameUpdatesDocument, following)) {
  const { game, version } = gameUpdates;
  following.afterVersion = version;
  if (game.result) console.log(`Final scores: ${game.result.scores.join(" to ")}`);
  if (game.__typename !== "ParadeGame" || !game.activeSeats.includes(game.mySeat!)) continue;

  const move = { gameId, requestId: randomUUID() };
  if (game.phase === "PLAY_CARD") {
    const [{ card, takes }] = [...game.legalPlays].sort((a, b) => a.takes.length - b.takes.length);
    await change(api.PlayCardDocument, { ...move, card, expectedVersion: version });
    console.log(`Played ${card.color} ${card.value}, and took ${takes.length}.`);
  } else if (!hasDiscarded) {
    // Both seats choose at once, so the bot's discard may be told after ours was made.
    await change(api.DiscardCardsDocument, { ...move, cards: game.legalDiscards[0] });
    hasDiscarded = true;
  }
}
