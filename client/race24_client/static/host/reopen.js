// The owner's way back into a class whose host link this browser does not have.

import { explain, t } from "../lang/i18n.js";
import { request } from "../net/http.js";
import { plainCode } from "../room/entry.js";
import { enterAsHost } from "../room/kept-rooms.js";
import { state } from "../state/store.js";
import { problem, roomCode } from "../ui/parts.js";
import { html, useRef, useState } from "../vendor/preact.js";

export function Reopen() {
  const code = plainCode(state.route.rest);
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  // Each request ends the link that the one before it made.
  const busy = useRef(false);
  async function reopen() {
    if (busy.current) return;
    busy.current = true;
    try {
      if (!code) throw { code: "no_such_room" };
      enterAsHost(await (await request(`api/classes/${code}`, null, { method: "POST" })).json());
    } catch (failure) {
      busy.current = false;
      setRefusal(/** @type {Refusal} */ (failure));
    }
  }
  return html`<section class="narrow">
    <h1>${t("reopen.title")} ${roomCode(code)}</h1>
    <p>${t("reopen.text")}</p>
    ${problem(refusal && explain(refusal))}
    <div class="row centred">
      <button class="primary" onClick=${reopen}>${t("reopen.do")}</button>
      <a class="button" href="#">${t("cancel")}</a>
    </div>
  </section>`;
}
