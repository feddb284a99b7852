import { mutate, Refusal, subscribe } from "../api/client.js";
import { gamePage, go } from "../ui/addresses.js";
import { toast } from "../ui/messages.js";
import { nameOf, t } from "../ui/words.js";

export async function askForRematch(gameId) {
  const { game } = await mutate("Rematch", { gameId });
  go(gamePage(game.id));
  reportAnswer(game.id);
}

/** The asker need not wait at the new table to hear what became of it. */
async function reportAnswer(gameId) {
  const isAnswered = new AbortController();
  const onData = ({ game: { status, declinedBy } }) => {
    if (status === "WAITING") return;
    isAnswered.abort();
    if (location.hash === gamePage(gameId)) return;
    if (declinedBy) toast(t("status.declined", { name: nameOf(declinedBy) }));
    else if (status === "PLAYING") toast(t("result.rematchBegun"));
  };
  try {
    const { signal } = isAnswered;
    await subscribe("RematchAnswer", { signal, variables: () => ({ gameId }), onData });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // Whoever leaves or signs out needs no answer.
  }
}
