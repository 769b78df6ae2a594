// The way into somebody's room: its code, then a name.

import { explain, LANGUAGES, language, t } from "../lang/i18n.js";
import { getJson } from "../net/http.js";
import { hasMoved, isHostAway, join, plainCode, resume } from "../room/entry.js";
import { isPupils, notePupils } from "../room/lapse.js";
import { lazy, withPhrases } from "../room/lazy.js";
import { keptSeats, tabStorage } from "../state/storage.js";
import { prefer, setLanguage, state, update } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { Form, notice, problem, roomCode, textField } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";

const DoorCard = lazy(async () => (await withPhrases(import("../room/card.js"), "sets")).DoorCard);
const HostAway = lazy(
  async () => (await withPhrases(import("../room/host-away.js"), "sets")).HostAway,
);
const Knocking = lazy(async () => (await import("../room/circle/knock.js")).Knocking);

/** In plain sight, for somebody who cannot read the page as it is. */
export const otherLanguages = () =>
  html`<div class="row centred">
    ${Object.entries(LANGUAGES).map(
      ([code, name]) =>
        code !== language &&
        html`<button class="quiet" lang=${code} onClick=${() => setLanguage(code)}>${name}</button>`,
    )}
  </div>`;

/** It takes any of the game's links and codes.
 * @param {{typed?: string, card?: string}} props `card` goes with the room's code that is typed. */
export function CodeForm({ typed = "", card }) {
  const [code, setCode] = useState(typed);
  const [fault, setFault] = useState(/** @type {Phrase | null} */ (null));
  const go = async () => {
    const text = card ? `${code} ${card}` : code;
    try {
      const address = plainCode(text) || (await import("../room/pasted.js")).addressIn(text);
      setFault(address ? null : "join.unread");
      if (address) location.hash = address;
    } catch {
      setFault("load.failed");
    }
  };
  const attributes = { class: "code-input", autocapitalize: "characters", required: true };
  return html`<${Form} class="code-form" onSubmit=${go}>
    ${textField(t("invite.code"), code, setCode, { ...attributes, enterkeyhint: "go", placeholder: "ABC DEF" })}
    <button class="primary">${t("join")}</button>
  <//>${problem(fault && t(fault))}`;
}

/** @param {KeptSeat} seat */
export const seatLabel = ({ host, name }) =>
  host ? t("join.continueHost") : t("join.continueAs", { name });

/** A name that has moved to another device is taken back, as by a tap in the list, if it is free.
 * @param {KeptSeat} seat */
const goBackTo = ({ room, token, name }) =>
  resume(room, token, (refusal) => {
    if (name && hasMoved(refusal)) join(room, { name }, () => update({ refusal }));
  });

/** A class's tablet may be in other hands by now. @param {string} code @param {KeptSeat[]} pupils */
function isThisYou(code, pupils) {
  const forget = () =>
    import("../room/kept-rooms.js").then(
      ({ forgetPupils }) => forgetPupils(code, pupils),
      () => toast(t("load.failed")),
    );
  return html`<div class="paper stack is-this-you">
    <h2>${t("join.isThisYou")}</h2>
    ${pupils.map(
      (seat) =>
        html`<button key=${seat.token} onClick=${() => goBackTo(seat)}>${t("join.itIs", seat)}</button>`,
    )}
    <button onClick=${forget}>${t("join.itIsNot")}</button>
  </div>`;
}

/** @param {{code: string}} props */
export function JoinForm({ code }) {
  const [info, setInfo] = useState(/** @type {RoomInfo | null} */ (null));
  const [missing, setMissing] = useState(false);
  const [knocking, setKnocking] = useState(tabStorage.get(`knock.${code}`, ""));
  const [wish, setWish] = useState(/** @type {Wish | null} */ (null));
  const tried = useRef("");
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  const { refusal, connection } = state;
  const seats = keptSeats().filter(({ room }) => room === code);
  const [pupils, others] = [seats.filter(isPupils), seats.filter((seat) => !isPupils(seat))];
  const [name, setName] = useState(seats.length ? "" : state.prefs.name);

  const learn = (/** @type {RoomInfo} */ news) => {
    notePupils(news);
    setInfo(news);
  };
  // Any other failure leaves the plain form, whose socket will say what is wrong.
  const look = () =>
    getJson(`api/rooms/${code}`).then(learn, (failure) =>
      setMissing(["no_such_room", "not_found"].includes(failure.code)),
    );
  const badCard = info?.cards && refusal?.code === "bad_card" ? refusal : null;

  useEffect(() => {
    if (knocking) return;
    if (refusal && !badCard) scrollTo(0, 0);
    if ((!seats.length || refusal) && !badCard) field.current?.focus();
    look();
  }, [refusal, knocking, wish]);

  if (missing || refusal?.code === "no_such_room") {
    return notice(
      t("join.missing", { code }),
      html`<p>${t("error.no_such_room")}</p><${CodeForm} typed=${code} />`,
    );
  }

  if (knocking) {
    return html`<${Knocking} code=${code} name=${knocking} onEnd=${() => setKnocking("")} />`;
  }

  /** @param {string} [chosen] */
  const enter = (chosen) => {
    const mine = seats.find((seat) => seat.name && seat.name === chosen?.trim());
    if (mine) return goBackTo(mine);
    // A name from a class's list must not be offered to the next child, in another room.
    if (chosen && !list.length && !wish) prefer({ name: chosen });
    tried.current = chosen ?? "";
    join(code, { name: chosen }, (why) => {
      if (!isHostAway(why)) return;
      update({ refusal: null });
      setWish({ name: chosen, at: Date.now() });
    });
  };
  const busy = connection !== "idle";
  const list = [...(info?.class_list ?? [])].sort((a, b) => a.name.localeCompare(b.name));
  // A card opens homework, so only the answer to "Is this you?" may use it.
  const hasNoCardHere = (/** @type {{name: string}} */ entry) =>
    !seats.some(({ name, card }) => card && name === entry.name);
  const names = html`<h2>${t("join.tapName")}</h2>
    <div class="names">
      ${list.filter(hasNoCardHere).map(
        (entry) =>
          html`<button disabled=${!entry.free} onClick=${() => !busy && enter(entry.name)}>
            ${entry.name}
          </button>`,
      )}
    </div>
    ${list.some(({ free }) => !free) && html`<p class="muted">${t("join.takenName")}</p>`}`;
  const objectionTo = (/** @type {Refusal} */ why) => {
    if (hasMoved(why)) return t("join.moved", why);
    if (why.code !== "name_taken") return explain(why);
    return t(list.length ? "join.claimed" : "join.known", { name: tried.current });
  };
  const mayBeOwn =
    !list.length && tried.current && ["name_taken", "room_locked"].includes(refusal?.code ?? "");
  const generated = info?.generated_names;
  const attributes = { ref: field, required: true, enterkeyhint: "go", autocomplete: "nickname" };
  const waits = Boolean(wish || info?.waits_for_host);
  // A teacher at her own door must not be told that the teacher is away.
  const isHers = seats.some(({ host }) => host);
  const tellsOfCards = info?.cards || (info?.needs_card && !isHers);
  const form = html`<${Form} class="stack" onSubmit=${() => !busy && enter(generated ? undefined : name)}>
    ${
      generated
        ? html`<p>${t("join.generated")}</p>`
        : textField(t("join.name"), name, setName, attributes)
    }
    <button class=${seats.length || mayBeOwn ? null : "primary"}>${t(busy ? "link.connecting" : "join")}</button>
  <//>`;

  return html`<section class="narrow door">
    <h1><small>${t("join.title")}</small> ${roomCode(code)}</h1>
    ${info?.title && html`<h2 class="room-title"><bdi>${info.title}</bdi></h2>`}
    ${pupils.length > 0 && isThisYou(code, pupils)}
    <div class="paper stack">
      ${others.map(
        (seat) =>
          html`<button class=${others.length > 2 ? null : "primary"} onClick=${() => resume(code, seat.token)}>
            ${seatLabel(seat)}
          </button>`,
      )}
      ${info?.locked && !refusal && html`<p class="muted">${t("error.room_locked")}</p>`}
      ${problem(refusal && !badCard && objectionTo(refusal))}
      ${
        mayBeOwn &&
        html`<p>${t("join.wayBack")}</p>
          <button class="primary" onClick=${() => setKnocking(tried.current)}>${t("knock")}</button>`
      }
      ${waits && html`<${HostAway} code=${code} quiet=${isHers} wish=${wish} onWish=${setWish} onInfo=${setInfo} onEnter=${enter} />`}
      ${!waits && (list.length ? names : form)}
      ${tellsOfCards && html`<${DoorCard} info=${info} refusal=${badCard} />`}
    </div>
    ${!waits && html`<a href="#${code}/watch">${t("join.watch")}</a>`}
    ${otherLanguages()}
  </section>`;
}
