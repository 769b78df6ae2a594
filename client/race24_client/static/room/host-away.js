// The wait at a class's door while its teacher is away. It ends by itself when she is back.

import { t } from "../lang/i18n.js";
import { getJson } from "../net/http.js";
import { state, update } from "../state/store.js";
import { html, useEffect, useRef } from "../vendor/preact.js";
import { LAPSE_MS } from "./lapse.js";

const LOOK_MS = 2000;

/**
 * Asks after a room again and again, while the page is in sight.
 * @param {string | null} code Null asks nothing. @param {(info: RoomInfo) => void} onInfo
 */
export function useRoomNews(code, onInfo) {
  const latest = useRef(onInfo);
  latest.current = onInfo;
  useEffect(() => {
    if (!code) return;
    let [timer, isOver] = [0, false];
    const look = async () => {
      try {
        const info = document.hidden ? null : await getJson(`api/rooms/${code}`);
        if (info && !isOver) latest.current(info);
      } catch (failure) {
        const refusal = /** @type {Refusal} */ (failure);
        // Asking after a room that is gone counts as guessing, against the whole school's address.
        if (refusal.code === "no_such_room" && !isOver) return update({ refusal });
      }
      if (!isOver) timer = setTimeout(look, LOOK_MS);
    };
    timer = setTimeout(look, LOOK_MS);
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [code]);
}

/**
 * @typedef {object} Props
 * @property {string} code
 * @property {Wish | null} wish Who comes in on her return, without being asked again.
 * @property {(wish: null) => void} onWish
 * @property {(info: RoomInfo) => void} onInfo
 * @property {(name?: string) => void} onEnter
 * @property {boolean} [quiet] It only waits, and says nothing.
 */

/** @param {Props} props */
export function HostAway({ code, wish, onWish, onInfo, onEnter, quiet }) {
  useRoomNews(code, (info) => {
    onInfo(info);
    if (!wish) return;
    // Whoever picks the tablet up next week must not come in under this name.
    if (Date.now() - wish.at > LAPSE_MS) return onWish(null);
    if (info.waits_for_host || state.connection === "connecting") return;
    onWish(null);
    onEnter(wish.name);
  });
  if (quiet) return null;
  return html`<h2>${t("away.title")}</h2>
    <p class="pulse" role="status">${t(wish?.name ? "away.named" : "away.text", { name: wish?.name })}</p>
    ${wish?.name && html`<button onClick=${() => onWish(null)}>${t("cancel")}</button>`}`;
}
