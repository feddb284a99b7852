// What can be done about a friendship. Its subscription brings each result to the page.

import { mutate } from "../../api/client.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed } from "../../ui/messages.js";
import { becomePlayer } from "../../ui/newcomer.js";
import { t } from "../../ui/words.js";

/** The buttons that its status allows. */
export function friendButtons({ status, player: { id: playerId, name } }) {
  const answer = (accept) => () => mutate("AnswerFriendRequest", { playerId, accept });
  const remove = () => mutate("RemoveFriend", { playerId });
  const unfriend = async () =>
    (await confirmed(t("friends.removeAsk", { name }), t("friends.remove"))) && remove();
  const ask = async () => {
    await becomePlayer();
    await mutate("SendFriendRequest", { playerId });
  };
  switch (status) {
    case "FRIENDS":
      return button(t("friends.remove"), unfriend);
    case "REQUEST_SENT":
      return button(t("friends.withdraw"), remove);
    case "REQUEST_RECEIVED":
      return [
        button(t("friends.accept"), answer(true), { primary: true }),
        button(t("friends.decline"), answer(false)),
      ];
    default:
      return button(t("friends.add"), ask);
  }
}

/** How things stand, in a few words. Only friends learn who is online. */
export function friendNote({ status, isOnline }) {
  if (status === "NONE") return null;
  if (status !== "FRIENDS") return h("small", t(`friends.${status}`));
  const label = t(isOnline ? "friends.online" : "friends.offline");
  return h("small.presence", { class: { online: isOnline } }, label);
}
