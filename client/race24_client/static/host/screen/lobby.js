// The way in, and who has come.

import { t } from "../../lang/i18n.js";
import { JoinTroubleshooting, qrCode, shortAddress } from "../../room/invitation.js";
import { comingSummary, playerChips } from "../../room/next-match.js";
import { waitsForHost } from "../../room/view.js";
import { classes, roomCode } from "../../ui/parts.js";
import { html, useEffect, useRef } from "../../vendor/preact.js";
import { roomTitle } from "./parts.js";

const MAX_NAMES = 30;

/** The address, sized so that it fills its line. */
function address() {
  const text = shortAddress();
  const style = { "--letters": String(Math.min(34, Math.max(16, text.length))) };
  return html`<b class="address" style=${style}>${text}</b>`;
}

/** It has what height is left, and hides a row of names rather than cut it in half.
 * @param {{many: boolean, children?: View}} props */
function Names({ many, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const area = box.current;
    if (!area) return;
    const watcher = new ResizeObserver(() => {
      for (const chip of area.querySelectorAll("li")) {
        const isCut = chip.offsetTop + chip.offsetHeight > area.clientHeight + 1;
        chip.style.visibility = isCut && chip.matches(".chips li") ? "hidden" : "";
      }
    });
    watcher.observe(area);
    return () => watcher.disconnect();
  });
  return html`<div ref=${box} class=${classes("wall-names", many && "many")}>${children}</div>`;
}

/** @param {Room} room */
export function lobby(room) {
  const { code, crowd, seats, settings } = room;
  const here = seats.length ? seats.filter(({ away }) => !away) : crowd.players;
  const latest = here.slice(-MAX_NAMES).reverse();
  const alone = waitsForHost(room.traits) && !crowd.present;
  return html`<div class=${classes("wall-lobby", settings.title && "titled")}>
    ${roomTitle(room)}
    <div class="wall-invite">
      ${qrCode(code)}
      <div>
        <h1><small>${t("invite.goTo")}</small> ${address()}</h1>
        <p><small>${t(settings.locked ? "invite.locked" : "invite.code")}</small>${roomCode(code)}</p>
        ${comingSummary(room)}
      </div>
    </div>
    <${Names} many=${latest.length > 12}>
      ${alone && html`<p class="wall-note">${t("led.noDevices")}</p>`}
      ${crowd.present > 0 && playerChips(latest, seats.length ? 0 : crowd.present)}<${JoinTroubleshooting} room=${room} />
    <//>
  </div>`;
}
