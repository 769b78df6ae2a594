// Addresses that do not name a room outright: one that was mangled on its way, and a card's letters.

import { explain, t } from "../lang/i18n.js";
import { loading } from "../room/lazy.js";
import { addressIn } from "../room/pasted.js";
import { state } from "../state/store.js";
import { notice, problem } from "../ui/parts.js";
import { html, useEffect } from "../vendor/preact.js";
import { CodeForm } from "./join.js";

export function MangledAddress() {
  const address = addressIn(state.route.rest);
  useEffect(() => {
    if (address) location.replace(address);
  }, [address]);
  if (address) return loading();
  return notice(t("link.refused"), html`<p>${t("join.unread")}</p><${CodeForm} />`);
}

/** While wrong codes come from its network, a card works only with its room's code.
 * @param {{refusal: Refusal}} props */
export function RefusedCard({ refusal }) {
  const card = state.route.rest;
  if (refusal.code === "too_many_tries") {
    return notice(
      t("mycard.whichRoom"),
      html`<p>${t("mycard.whichRoom.text")}</p><${CodeForm} card=${card} />`,
    );
  }
  return notice(t("link.refused"), html`${problem(explain(refusal))}<${CodeForm} typed=${card} />`);
}
