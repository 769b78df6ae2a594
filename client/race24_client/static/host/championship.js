// A championship: the best few of each of a host's rooms, as teams in a new one.

import { explain, t } from "../lang/i18n.js";
import { CHAMPIONSHIP } from "../modes/games.js";
import { getJson } from "../net/http.js";
import { askAfter, keptTitles } from "../room/kept-rooms.js";
import { keptSeats, randomKey, tabStorage } from "../state/storage.js";
import { serverInfo, state } from "../state/store.js";
import { checkField, selectField } from "../ui/forms.js";
import { Form, icon, person, problem, roomCode, teamName } from "../ui/parts.js";
import { useRedraw } from "../ui/redraw.js";
import { loadStyle } from "../ui/styles.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { useCreateKey } from "./create-key.js";
import { found } from "./founding.js";
import { TEAM_NAME_LENGTH, titleField } from "./name-fields.js";

/**
 * @typedef {object} Choices
 * @property {string} title
 * @property {string[]} rooms
 * @property {number} best
 * @property {Record<string, boolean>} ticks Where she overrules the standings, by room and seat.
 */

/** @type {Choices} */
const UNCHOSEN = { title: "", rooms: [], best: 3, ticks: {} };
/** @type {[number, string][]} */
const SIZES = [1, 2, 3, 4, 5, 6, 8, 10].map((n) => [n, String(n)]);
/** @type {Record<string, Phrase>} */
const LOST = { no_such_room: "kept.gone", bad_token: "cup.deadToken", not_host: "cup.deadToken" };

loadStyle("host/championship").catch(() => null);

/** @type {(label: View, checked: boolean, onChange: (checked: boolean) => void) => View} */
const tickBox = (label, checked, onChange) =>
  checkField(/** @type {string} */ (label), checked, onChange);

/** One seat a room, the latest, in an order that does not change as rooms are opened. */
function hostedRooms() {
  const latest = keptSeats()
    .filter(({ host }) => host)
    .reverse();
  const titles = keptTitles();
  const label = (/** @type {KeptSeat} */ { room }) => titles[room] ?? room;
  return [...new Map(latest.map((seat) => [seat.room, seat])).values()].sort((a, b) =>
    label(a).localeCompare(label(b), undefined, { numeric: true }),
  );
}

/** Names that are alike once cut get a number. A room with none leaves its team an animal.
 * @param {KeptSeat[]} seats */
function teamNames(seats) {
  const titles = keptTitles();
  const cut = (/** @type {string} */ room, /** @type {number} */ length) =>
    [...(titles[room] ?? "")].slice(0, length).join("").trim();
  const names = seats.map(({ room }) => cut(room, TEAM_NAME_LENGTH));
  return names.map((name, team) =>
    name && names.indexOf(name) !== names.lastIndexOf(name)
      ? `${cut(seats[team].room, TEAM_NAME_LENGTH - 2)} ${team + 1}`
      : name,
  );
}

/** Each room's standings are fetched when it is ticked. @param {KeptSeat[]} seats */
function useStandings(seats) {
  const redraw = useRedraw();
  /** @type {Map<string, AllTime[] | Refusal | null>} Null while they are on their way. */
  const known = useRef(new Map()).current;
  /** @param {KeptSeat} seat */
  async function load({ room, token }) {
    known.set(room, null);
    redraw();
    const asking = getJson(`api/rooms/${room}/history`, token).then(({ standings }) => standings);
    known.set(room, await asking.catch((refusal) => refusal));
    redraw();
  }
  useEffect(() => {
    for (const seat of seats) if (!known.has(seat.room)) load(seat);
  });
  return { known, load };
}

export function Championship() {
  const redraw = useRedraw();
  const [hosted] = useState(hostedRooms);
  const [choices, setChoices] = useState(tabStorage.get("championship", UNCHOSEN));
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [tried, setTried] = useState(false);
  const [key] = useState(randomKey);
  const busy = useRef(false);
  const createKey = useCreateKey(refusal);
  const { title, rooms, best, ticks } = choices;
  const picked = hosted.filter(({ room }) => rooms.includes(room));
  const { known, load } = useStandings(picked);
  const codes = hosted.map(({ room }) => room);
  useEffect(() => askAfter(codes, redraw), []);

  /** @param {Partial<Choices>} more */
  function change(more) {
    tabStorage.set("championship", { ...choices, ...more });
    setChoices({ ...choices, ...more });
  }
  /** @param {string} room @param {AllTime} pupil @param {number} rank */
  const isTicked = (room, { id }, rank) => ticks[`${room} ${id}`] ?? rank < best;
  const squads = picked.map(({ room }) => {
    const standings = known.get(room);
    return Array.isArray(standings) ? standings.filter((one, at) => isTicked(room, one, at)) : [];
  });
  const most = serverInfo().limits.settings.teams[1];
  const lack =
    picked.length < 2 || picked.length > most
      ? t("cup.fewRooms", { most })
      : squads.some((squad) => !squad.length) && t("cup.emptyTeam");

  async function submit() {
    setTried(true);
    if (busy.current || lack) return;
    busy.current = true;
    setRefusal(null);
    redraw();
    const { route } = state;
    const names = teamNames(picked);
    const entrants = squads.flatMap((squad, team) =>
      squad.map(({ name }) => ({ name, team, from: teamName(team, names) })),
    );
    const settings = {
      ...CHAMPIONSHIP.settings,
      occasion: /** @type {const} */ ("class"),
      ...{ title: title.trim() || t("cup.title"), teams: names.length, team_names: names },
    };
    try {
      const { room, token } = await found(
        { key, create_key: createKey.take(), settings },
        entrants,
      );
      tabStorage.set("championship", null);
      tabStorage.set(`seat.${room}`, token);
      if (state.route === route) location.replace(`#${room}`);
    } catch (failure) {
      busy.current = false;
      setRefusal(/** @type {Refusal} */ (failure));
    }
  }

  /** @param {KeptSeat} seat */
  function pupilsOf(seat) {
    const { room } = seat;
    const standings = known.get(room);
    if (!standings) return html`<p class="pulse">${t("load.waiting")}</p>`;
    if (!Array.isArray(standings)) {
      if (standings.code in LOST) return problem(t(LOST[standings.code]));
      return html`${problem(explain(standings))}
        <button type="button" onClick=${() => load(seat)}>${t("retry")}</button>`;
    }
    if (!standings.length) return problem(t("cup.noResults"));
    const rows = standings.map((pupil, rank) =>
      tickBox(
        html`${person(pupil.name)} <small>${pupil.total} ${t("points", { n: pupil.total })}</small>`,
        isTicked(room, pupil, rank),
        (on) => change({ ticks: { ...ticks, [`${room} ${pupil.id}`]: on } }),
      ),
    );
    const others = rows.splice(best);
    return html`<div class="entrants">
      ${rows}
      ${others.length > 0 && html`<details><summary>${t("cup.others")}</summary>${others}</details>`}
    </div>`;
  }

  const titles = keptTitles();
  /** @param {KeptSeat} seat */
  function roomBox(seat) {
    const { room } = seat;
    const on = rooms.includes(room);
    const pick = () =>
      change({ rooms: on ? rooms.filter((one) => one !== room) : [...rooms, room] });
    const label = html`<span id="cup-${room}"><bdi>${titles[room]}</bdi> ${roomCode(room)}</span>`;
    return html`<div key=${room} class="box cup-room" role="group" aria-labelledby="cup-${room}">
      ${tickBox(label, on, pick)}${on && pupilsOf(seat)}
    </div>`;
  }

  if (hosted.length < 2) {
    return html`<section class="column">
      <h1>${t("cup.title")}</h1>
      <p>${t("cup.needsRooms")}</p>
      <a href="#">${t("home")}</a>
    </section>`;
  }
  return html`<${Form} class="column" onSubmit=${submit}>
    <h1>${t("cup.title")}</h1>
    <p class="muted">${t("cup.text")}</p>
    <div class="fields">
      ${titleField(title, (title) => change({ title }), t("cup.title"))}
      ${selectField(t("cup.best"), best, SIZES, (best) => change({ best }))}
    </div>
    ${createKey.field} ${hosted.map(roomBox)}
    <div class="submit">
      ${problem((tried && lack) || (refusal && explain(refusal)))}
      <button class="primary">${t(busy.current ? "link.connecting" : "cup.create")}${icon("next")}</button>
    </div>
  <//>`;
}
