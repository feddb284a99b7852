import { mutate } from "../api/client.js";
import { gamePage, go } from "../ui/addresses.js";
import { becomePlayer } from "../ui/newcomer.js";

export async function join(inviteCode) {
  await becomePlayer();
  const { game } = await mutate("JoinGame", { inviteCode });
  go(gamePage(game.id));
}
