// What every page says about the account.

import { currentBan, verdicts } from "../../api/refused-token.js";
import { h, redraw } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { explain, t } from "../../ui/words.js";

verdicts.addEventListener("banned", redraw);
verdicts.addEventListener("ended", () => toast(t("account.tokenEnded")));

export const banBanner = () => currentBan() && h(".banner.warning", explain(currentBan()));
