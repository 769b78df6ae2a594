// A pupil's way out of their seat, for whoever has the device next.

import { t } from "../lang/i18n.js";
import { keptSeats } from "../state/storage.js";
import { state, update } from "../state/store.js";
import { icon } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { backToDoor } from "./entry.js";
import { forgetPupils } from "./kept-rooms.js";
import { changeSharing, sharers, switchTo } from "./sharing/sharers.js";

/** Those who share the device stay. @param {string} code @param {string} token @param {string} name */
function signOut(code, token, name) {
  forgetPupils(code, [{ token, name }]);
  const others = sharers(code);
  if (!others.length) return backToDoor(code);
  changeSharing(code, { tokens: others.map((seat) => seat.token) });
  update({ panel: null });
  switchTo(others[0]);
}

export function SignOut() {
  const { room } = state;
  if (!room?.me || !room.token) return null;
  const { code, token, class_list: listed } = room;
  const { name } = room.me;
  const byCard = keptSeats().some((seat) => seat.token === token && seat.card);
  const wayBack = byCard ? "out.byCard" : listed ? "out.byList" : "out.byHost";
  return html`<section class="column">
    <h1>${t("out.title")}</h1>
    <div class="box stack">
      <p>${t("prefs.playingAs", { name })}</p>
      <p>${t("out.text")} ${t(wayBack)}</p>
      <button class="primary" onClick=${() => signOut(code, token, name)}>
        ${icon("exit")}${t("out.do", { name })}
      </button>
    </div>
  </section>`;
}
