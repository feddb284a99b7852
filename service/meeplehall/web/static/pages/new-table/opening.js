// Opening a table, filling it, and going to it.

import { mutate } from "../../api/client.js";
import { rulesFrom } from "../../games/kinds.js";
import { gamePage, go } from "../../ui/addresses.js";
import { becomePlayer } from "../../ui/newcomer.js";

/** `fields` has the ticked rules. If `fill(gameId)` is refused, the table is closed again. */
export async function openTable(kind, table, fields, fill) {
  await becomePlayer();
  const { game } = await mutate(kind.operations.create, { table, rules: rulesFrom(kind, fields) });
  try {
    await fill?.(game.id);
  } catch (refusal) {
    await mutate("CancelGame", { gameId: game.id });
    throw refusal;
  }
  go(gamePage(game.id));
}

export const seatBot = (gameId, skill) => mutate("AddBot", { gameId, skill });
