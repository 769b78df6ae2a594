// Getting one's seat back on a new device or at a new address: the friend asks, and the host taps.

import { t } from "../../lang/i18n.js";
import { getJson } from "../../net/http.js";
import { tabStorage } from "../../state/storage.js";
import { update } from "../../state/store.js";
import { announce } from "../../ui/feedback.js";
import { notice, portrait } from "../../ui/parts.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { command } from "../commands.js";
import { join, leaveRoom } from "../entry.js";

const [AGAIN_MS, LOOK_MS] = [1000, 3000];

/** @param {string} code */
function useHostIsAway(code) {
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    const told = (/** @type {RoomInfo} */ info) => setAway(!info.host_here);
    const look = () => getJson(`api/rooms/${code}`).then(told, () => null);
    const timer = setInterval(look, LOOK_MS);
    look();
    return () => clearInterval(timer);
  }, []);
  return isAway;
}

/** It knocks for as long as it is shown, and a reload shows it again.
 * @param {{code: string, name: string, onEnd: () => void}} props */
export function Knocking({ code, name, onEnd }) {
  const [answer, setAnswer] = useState("knocked");
  const hostIsAway = useHostIsAway(code);
  const timer = useRef(0);
  useEffect(() => {
    /** @param {Refusal} refusal */
    const refused = ({ code: why }) => {
      // The seat may be held by a socket that the server has yet to find dead.
      if (why === "knocked" || why === "name_taken") timer.current = setTimeout(knock, AGAIN_MS);
      else if (why === "host_away") timer.current = setTimeout(knock, LOOK_MS);
      else if (why !== "no_such_seat") return onEnd();
      update({ refusal: null });
      setAnswer(why);
    };
    const knock = () => join(code, { name, knock: true }, refused);
    tabStorage.set(`knock.${code}`, name);
    knock();
    return () => {
      clearTimeout(timer.current);
      tabStorage.set(`knock.${code}`, null);
    };
  }, []);
  const cancel = () => {
    clearTimeout(timer.current);
    leaveRoom();
    join(code, { name, knock: true, withdraw: true }, () => update({ refusal: null }));
    onEnd();
  };
  if (answer === "no_such_seat") {
    const back = html`<button onClick=${onEnd}>${t("back")}</button>`;
    return notice(t("knock.nobody", { name }), html`<p>${t("knock.nobody.text")}</p>${back}`);
  }
  const waiting = hostIsAway ? "knock.away" : "knock.waiting.text";
  return html`<section class="narrow stack">
    <h1>${t("knock.waiting")}</h1>
    <p class="pulse" role="status">${t(answer === "name_taken" ? "knock.inUse" : waiting, { name })}</p>
    <button onClick=${cancel}>${t("cancel")}</button>
  </section>`;
}

/** Whoever is being asked about stays, so that a tap cannot go to a later knock.
 * @param {{seats: Seat[]}} props */
export function LetIn({ seats }) {
  const shown = useRef("");
  const seat = seats.find(({ id }) => id === shown.current) ?? seats[0];
  shown.current = seat.id;
  return html`<${Question} key=${seat.id} seat=${seat} />`;
}

/** One at a time, over whichever screen the host has up. @param {{seat: Seat}} props */
function Question({ seat }) {
  const question = t("knock.asks", { name: seat.name });
  useEffect(() => announce(question), [question]);
  const answer = (/** @type {boolean} */ yes) => command({ type: "let_in", seat: seat.id, yes });
  return html`<div class="paper prompt knock" role="group" aria-label=${question}>
    <p>${portrait(seat)}<span>${question}</span></p>
    <button class="primary" onClick=${() => answer(true)}>${t("knock.yes")}</button>
    <button onClick=${() => answer(false)}>${t("knock.no")}</button>
  </div>`;
}
