// Taking one's data away as a file, and deleting it.

import { deleteAccount } from "../../api/account.js";
import { allPages } from "../../api/all-pages.js";
import { session } from "../../api/session.js";
import { go, HOME } from "../../ui/addresses.js";
import { button, checkbox, loading } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed, toast } from "../../ui/messages.js";
import { RefusableForm } from "../../ui/refusable-form.js";
import { t } from "../../ui/words.js";
import { panel } from "./parts.js";

export function dataSection() {
  const deletion = new RefusableForm(confirmDeletion);
  let isExporting = false;

  async function download() {
    isExporting = true;
    const records = await allPages("ExportMyData").finally(() => (isExporting = false));
    save(`meeplehall-${new Date().toISOString().slice(0, 10)}.json`, byKind(records));
  }

  const view = () => [
    panel(
      t("export.title"),
      h("p.quiet", t("export.lead")),
      h(".row", button(t("export.download"), download), isExporting && loading()),
    ),
    deletion.view(
      ".panel",
      h("h2", t("deletion.title")),
      h(
        "ul.points",
        ["goes", "resigns", "stays"].map((each) => h("li", t(`deletion.${each}`))),
      ),
      checkbox("understood", t("deletion.understood"), { required: true }),
      h(".row", h("button.button.danger", t("deletion.submit"))),
    ),
  ];
  return { view };
}

function byKind(records) {
  const kinds = {};
  for (const { kind, json } of records) (kinds[kind] ??= []).push(JSON.parse(json));
  return kinds;
}

function save(fileName, value) {
  const file = new Blob([JSON.stringify(value, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // The browser may ask where to save it.
}

async function confirmDeletion() {
  const { name } = session.player;
  if (!(await confirmed(t("deletion.ask", { name }), t("deletion.confirm")))) return;
  await deleteAccount();
  go(HOME);
  toast(t("deletion.done"));
}
