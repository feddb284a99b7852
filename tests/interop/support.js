// What the scripts share. Each takes the server's address and its own settings as arguments.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { parse, print, separateOperations } from "graphql";

export const [url, ...settings] = process.argv.slice(2);

const folder = new URL("../../schema/operations/", import.meta.url);
const texts = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));
export const operations = separateOperations(parse(texts.join("\n")));

/** The server's own word, past any client library. */
export async function ask(document, variables, headers = {}) {
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ query: print(document), variables }),
  });
  const { data, errors } = await response.json();
  assert.equal(errors, undefined);
  return data;
}

export async function signIn(name) {
  const { signInAsGuest } = await ask(operations.SignInAsGuest, { name });
  return { Authorization: `Bearer ${signInAsGuest.token}` };
}

/** An operation's name and variables. Which of the legal moves it is varies with the version. */
export function aLegalMove(game) {
  const any = (list) => list[game.version % list.length];
  const card = ({ color, value }) => ({ color, value });
  switch (game.phase) {
    case "PLAY_CARD":
      return ["PlayCard", { card: card(any(game.legalPlays).card) }];
    case "DISCARD_CARDS":
      return ["DiscardCards", { cards: any(game.legalDiscards).map(card) }];
    case "PLACE_TILE": {
      const { x, y, rotation } = any(game.legalPlacements);
      return ["PlaceTile", { x, y, rotation }];
    }
    default: {
      const option = any([...game.legalMeeples, null]);
      return option ? ["PlaceMeeple", { at: option.at, figure: option.figure }] : ["SkipMeeple", {}];
    }
  }
}

/** What a subscription has told so far. An error in it ends the script. */
export class Follower {
  versions = [];
  isComplete = false;
  #news = new EventEmitter();

  next(update) {
    this.game = update.game;
    this.versions.push(update.version);
    this.#news.emit("news");
  }

  complete() {
    this.isComplete = true;
    this.#news.emit("news");
  }

  async until(check) {
    while (!check()) await once(this.#news, "news");
  }

  reaches(version) {
    return this.until(() => this.versions.at(-1) >= version);
  }

  async sawEachVersionOnce() {
    await this.until(() => this.isComplete);
    assert.equal(this.game.status, "FINISHED");
    assert.deepEqual(this.versions, this.versions.map((_, index) => this.versions[0] + index));
  }
}

/** A way to the server that can fail. While it is down, connections wait for it. */
export async function wire() {
  const ends = new Set();
  let isUp = Promise.resolve();
  const server = createServer(async (near) => {
    near.on("error", () => {});
    await isUp;
    const far = connect(new URL(url).port, "127.0.0.1").on("error", () => near.destroy());
    ends.add(near).add(far);
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/graphql`,
    /** Returns the function that mends it. */
    cut() {
      let mend;
      isUp = new Promise((resolve) => (mend = resolve));
      for (const end of ends) end.destroy();
      return mend;
    },
  };
}

export function passed() {
  process.stdout.write("passed\n", () => process.exit(0));
}
