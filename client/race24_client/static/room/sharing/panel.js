// Who shares this device: adding a pupil, taking one off, and taking turns.

import { explain, t } from "../../lang/i18n.js";
import { getJson } from "../../net/http.js";
import { forgetSeats, keptSeats, keptSharing } from "../../state/storage.js";
import { state } from "../../state/store.js";
import { announce } from "../../ui/feedback.js";
import { checkField } from "../../ui/forms.js";
import { Form, icon, iconButton, person, problem, textField } from "../../ui/parts.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { CardForm } from "../card.js";
import { isHostAway } from "../entry.js";
import { HostAway } from "../host-away.js";
import { loading } from "../lazy.js";
import { useOtherSeat } from "../other-seat.js";
import { addSharers, changeSharing, MOST_SHARERS, sharers, takeOff } from "./sharers.js";

/** @param {{room: Room, here: KeptSeat[]}} props */
function AddPupil({ room, here }) {
  const { code, token, class_list: listed, settings } = room;
  const [info, setInfo] = useState(/** @type {RoomInfo | null} */ (null));
  const [typed, setTyped] = useState("");
  const [wish, setWish] = useState(/** @type {Wish | null} */ (null));
  /** @param {string | null} added @param {string | null | undefined} name */
  const add = (added, name) => {
    addSharers(code, token, added);
    setTyped("");
    announce(t("share.added", { name }));
  };
  const { refusal, enter } = useOtherSeat(room, (seated) => add(seated.token, seated.me?.name));
  useEffect(() => {
    if (state.connection === "open") getJson(`api/rooms/${code}`, token).then(setInfo, () => {});
  }, [token, state.connection, room.stand_in === null]);

  const isNew = (/** @type {{name: string | null}} */ { name }) =>
    !here.some((seat) => seat.name === name);
  const kept = keptSeats().filter((seat) => seat.room === code && !seat.host);
  const pick = (/** @type {string | undefined} */ name) => {
    const seat = kept.find((seat) => seat.name === name?.trim());
    // In a lesson a tapped name opens no homework, even if its card was once used on this device.
    const dropsCard = seat?.card && info && !info.waits_for_host;
    if (dropsCard) forgetSeats(({ token }) => token === seat.token);
    else if (seat) return add(seat.token, seat.name);
    enter({ name }, (why) => isHostAway(why) && setWish({ name, at: Date.now() }));
  };
  const free = info?.class_list.filter((entry) => entry.free) ?? [];
  const names = [...new Set([...kept, ...free].filter(isNew).map(({ name }) => name ?? ""))];
  const generated = settings.generated_names;
  const form = html`<${Form} class="stack" onSubmit=${() => pick(generated ? undefined : typed)}>
    ${generated ? html`<p>${t("join.generated")}</p>` : textField(t("seat.name"), typed, setTyped, { required: true })}
    <button class="primary">${icon("add")}${t("share.add")}</button>
  <//>`;
  const badCard = refusal?.code === "bad_card" ? refusal : null;
  const waits = Boolean(wish || info?.waits_for_host);
  return html`<section class="box stack">
    <h2>${t("share.another")}</h2>
    ${problem(refusal && !badCard && !isHostAway(refusal) && explain(refusal))}
    ${listed && !info && loading()}
    ${
      names.length > 0 &&
      html`<div class="names">
        ${names.sort((a, b) => a.localeCompare(b)).map((name) => html`<button key=${name} onClick=${() => pick(name)}>${name}</button>`)}
      </div>`
    }
    ${waits && html`<${HostAway} code=${code} wish=${wish} onWish=${setWish} onInfo=${setInfo} onEnter=${pick} />`}
    ${!waits && !listed && form}
    ${info?.cards && html`<${CardForm} key=${token} refusal=${badCard} onCode=${(/** @type {string} */ card) => enter({ card })} />`}
  </section>`;
}

/** @param {string} code @param {KeptSeat[]} here */
const sharerBox = (code, here) =>
  html`<section class="box stack">
    <h2>${t("share.who")}</h2>
    <ul class="chips">
      ${here.map(
        (seat) =>
          html`<li key=${seat.token}>
            ${person(seat.name)}${iconButton("cross", t("share.takeOff", { name: seat.name }), () => takeOff(seat))}
          </li>`,
      )}
    </ul>
    ${checkField(t("share.turns"), Boolean(keptSharing(code)?.turns), (turns) => changeSharing(code, { turns }), t("share.turns.text"))}
  </section>`;

export function SharePanel() {
  const { room, route } = state;
  const all = sharers(route.code);
  const here = all.length ? all : keptSeats().filter(({ token }) => token === room?.token);
  const isFull = here.length >= MOST_SHARERS;
  return html`<section class="column share">
    <h1>${t("share.title")}</h1>
    <p>${t("share.text")}</p>
    ${here.length > 1 && sharerBox(route.code, here)}
    ${isFull && html`<p class="muted">${t("share.full", { n: MOST_SHARERS })}</p>`}
    ${!isFull && room?.you && !room.host && html`<${AddPupil} room=${room} here=${here} />`}
  </section>`;
}
