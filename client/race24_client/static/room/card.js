// A pupil's card: the field for its code, at the door and after a card has stopped working.

import { explain, t } from "../lang/i18n.js";
import { getJson } from "../net/http.js";
import { state, update } from "../state/store.js";
import { Form, notice, problem, textField } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { join, watch } from "./entry.js";
import { useRoomNews } from "./host-away.js";
import { codesIn } from "./pasted.js";

/** @param {{onCode: (card: string) => void, refusal: Refusal | null, leads?: boolean}} props */
export function CardForm({ onCode, refusal, leads }) {
  const [typed, setTyped] = useState("");
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (refusal) field.current?.focus();
  }, [refusal]);
  // The card's whole link may have been pasted.
  const submit = () => onCode(codesIn(typed).card || typed);
  const attributes = {
    ref: field,
    class: "code-input",
    autocapitalize: "characters",
    required: true,
  };
  return html`<${Form} class="stack" onSubmit=${submit}>
    ${textField(t("mycard.code"), typed, setTyped, { ...attributes, enterkeyhint: "go", placeholder: "ABCD EFGH" })}
    ${problem(refusal && explain(refusal))}
    <button class=${leads ? "primary" : null}>${t("mycard.use")}</button>
  <//>`;
}

/** @param {{info: RoomInfo, refusal: Refusal | null}} props */
export function DoorCard({ info: { room, cards, waits_for_host: waits }, refusal }) {
  if (!cards) return html`<p class="muted">${t("mycard.none")}</p>`;
  const onCode = (/** @type {string} */ card) =>
    state.connection === "idle" && join(room, { card });
  return html`<h2>${t("mycard.or")}</h2>
    <${CardForm} onCode=${onCode} refusal=${refusal} leads=${waits} />`;
}

/** Somebody who came to watch a class, whose teacher is away. @param {{code: string}} props */
export function WaitingWatcher({ code }) {
  const [info, setInfo] = useState(/** @type {RoomInfo | null} */ (null));
  useEffect(() => void getJson(`api/rooms/${code}`).then(setInfo, () => null), [code]);
  useRoomNews(code, (news) => (news.waits_for_host ? setInfo(news) : watch(code)));
  const onCode = (/** @type {string} */ card) => {
    location.hash = `${code}/card/${card}`;
  };
  return notice(
    t("away.title"),
    html`<p class="pulse" role="status">${t("away.text")}</p>
      ${
        info?.cards &&
        html`<div class="paper stack">
          <h2>${t("mycard.or")}</h2><${CardForm} onCode=${onCode} refusal=${null} />
        </div>`
      }`,
  );
}

export const DeadCard = () =>
  notice(
    t("mycard.dead"),
    html`<p>${t("mycard.dead.text")}</p>
      <div class="row centred">
        <button class="primary" onClick=${() => update({ ending: null })}>${t("ending.rejoin")}</button>
        <a class="button" href="#">${t("home")}</a>
      </div>`,
  );
