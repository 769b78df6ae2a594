// A championship: the best few of each of a host's rooms meet in a new one, in divisions.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { explain } from "../lang/refusals.ts";
import { GAMES } from "../modes/games.ts";
import { getJson } from "../net/http.ts";
import type { Division, Entrant, RoomHistory } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { askAfter } from "../room/kept-rooms.ts";
import { rulesOf } from "../rules/rule-sets.ts";
import { useCreateKey } from "../setup/create-key.ts";
import { startingSettings } from "../setup/games.ts";
import { COMPETITION_MINUTES } from "../setup/lengths.ts";
import { titleField } from "../setup/name-fields.tsx";
import { divisionDeckField } from "../setup/programme.tsx";
import { type KeptSeat, keptSeats, keptTitles, randomKey, tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { checkField, selectField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form, problem, roomCode, textField } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { useRedraw } from "../ui/redraw.ts";
import { CLASS_NAME_LENGTH, classNames, divisionsFor } from "./divisions.ts";
import { found } from "./founding.ts";
import { qualifiers } from "./qualifiers.ts";
import "./championship.css";

type Choices = {
  title: string;
  rooms: string[];
  best: number;
  minutes: number;
  /** The division of each room that is not in the first. */
  divisionOf: Record<string, number>;
  /** What she has chosen for each division. */
  divisions: Partial<Division>[];
  /** Where she overrules the standings, by room and seat. */
  ticks: Record<string, boolean>;
};

const UNCHOSEN: Choices = {
  title: "",
  rooms: [],
  best: 8,
  minutes: 45,
  divisionOf: {},
  divisions: [],
  ticks: {},
};
const SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16];
const EVERYBODY = 1000;
const DIVISIONS = [0, 1, 2, 3];
const LOST: Record<string, Phrase> = {
  no_such_room: "kept.gone",
  bad_token: "cup.deadToken",
  not_host: "cup.deadToken",
};

/** One seat a room, the latest, in an order that does not change as rooms are opened. */
function hostedRooms() {
  const latest = keptSeats()
    .filter(({ host }) => host)
    .reverse();
  const titles = keptTitles();
  const label = ({ room }: KeptSeat) => titles[room] ?? room;
  return [...new Map(latest.map((seat) => [seat.room, seat])).values()].sort((a, b) =>
    label(a).localeCompare(label(b), undefined, { numeric: true }),
  );
}

/** Each room's standings are fetched when it is ticked. */
function useStandings(seats: KeptSeat[]) {
  const redraw = useRedraw();
  /** Null while they are on their way. */
  const known: Map<string, Entrant[] | Refusal | null> = useRef(new Map()).current;
  async function load({ room, token }: KeptSeat) {
    known.set(room, null);
    redraw();
    const asking = getJson<RoomHistory>(`api/rooms/${room}/history`, token).then(
      ({ entrants }) => entrants,
    );
    known.set(room, await asking.catch((refusal: Refusal) => refusal));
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
  const [choices, setChoices] = useState({
    ...UNCHOSEN,
    ...tabStorage.get("championship", UNCHOSEN),
  });
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [tried, setTried] = useState(false);
  const [key] = useState(randomKey);
  const busy = useRef(false);
  const createKey = useCreateKey(refusal);
  const { title, rooms, best, minutes, divisionOf, ticks } = choices;
  const picked = hosted.filter(({ room }) => rooms.includes(room));
  const { known, load } = useStandings(picked);
  const codes = hosted.map(({ room }) => room);
  useEffect(() => askAfter(codes, redraw), []);

  function change(more: Partial<Choices>) {
    tabStorage.set("championship", { ...choices, ...more });
    setChoices({ ...choices, ...more });
  }
  const isTicked = (room: string, standings: Entrant[], rank: number) =>
    ticks[`${room} ${standings[rank].id}`] ?? rank < qualifiers(standings, best);
  const squads = picked.map(({ room }) => {
    const standings = known.get(room);
    return Array.isArray(standings)
      ? standings.filter((_, at) => isTicked(room, standings, at))
      : [];
  });
  const titles = keptTitles();
  const classes = classNames(picked.map(({ room }) => titles[room] || room));
  const divisions = divisionsFor(
    classes,
    picked.map(({ room }) => divisionOf[room] ?? 0),
    choices.divisions,
  );
  const lack =
    picked.length < 2
      ? t("cup.fewRooms")
      : squads.some((squad) => !squad.length) && t("cup.emptyTeam");

  async function submit() {
    setTried(true);
    if (busy.current || lack) return;
    busy.current = true;
    setRefusal(null);
    redraw();
    const { route } = state;
    const entrants = squads.flatMap((squad, at) =>
      squad.map(({ name, pace_ms }) => ({ name, pace_ms, from: classes[at] })),
    );
    const named = divisions.map(({ name, deck, classes }) => ({ name, deck, classes }));
    const settings = {
      ...startingSettings(GAMES.championship),
      ...rulesOf(divisions[0].deck),
      occasion: "class" as const,
      title: title.trim() || t("cup.title"),
      minutes,
      divisions: named.length > 1 ? named : null,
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
      setRefusal(failure as Refusal);
    }
  }

  function pupilsOf(seat: KeptSeat) {
    const { room } = seat;
    const standings = known.get(room);
    if (!standings) return <p class="pulse">{t("load.waiting")}</p>;
    if (!Array.isArray(standings)) {
      if (standings.code in LOST) return problem(t(LOST[standings.code]));
      return (
        <>
          {problem(explain(standings))}
          <button type="button" onClick={() => load(seat)}>
            {t("retry")}
          </button>
        </>
      );
    }
    if (!standings.length) return problem(t("cup.noResults"));
    const rows = standings.map((pupil, rank) =>
      checkField(
        <>
          {person(pupil.name)}{" "}
          <small>
            {pupil.total} {t("points", { n: pupil.total })}
          </small>
        </>,
        isTicked(room, standings, rank),
        (on) => change({ ticks: { ...ticks, [`${room} ${pupil.id}`]: on } }),
      ),
    );
    const others = rows.splice(qualifiers(standings, best));
    return (
      <div class="entrants">
        {rows}
        {rows.length > best && <p class="muted">{t("cup.tie")}</p>}
        {others.length > 0 && (
          <details>
            <summary>{t("cup.others")}</summary>
            {others}
          </details>
        )}
      </div>
    );
  }

  const numbered = DIVISIONS.slice(
    0,
    Math.max(picked.length, ...Object.values(divisionOf).map((n) => n + 1)),
  ).map((n): [number, string] => [n, t("cup.divisionNumber", { number: n + 1 })]);
  function roomBox(seat: KeptSeat) {
    const { room } = seat;
    const on = rooms.includes(room);
    const pick = () =>
      change({ rooms: on ? rooms.filter((one) => one !== room) : [...rooms, room] });
    const move = (to: number) => change({ divisionOf: { ...divisionOf, [room]: to } });
    const label = (
      <span id={`cup-${room}`}>
        <bdi>{titles[room]}</bdi> {roomCode(room)}
      </span>
    );
    return (
      <div key={room} class="box cup-room" role="group" aria-labelledby={`cup-${room}`}>
        {checkField(label, on, pick)}
        {on &&
          picked.length > 1 &&
          selectField(t("cup.division"), divisionOf[room] ?? 0, numbered, move)}
        {on && pupilsOf(seat)}
      </div>
    );
  }

  function divisionFields(division: (typeof divisions)[0]) {
    const { number } = division;
    const edit = (more: Partial<Division>) =>
      change({
        divisions: DIVISIONS.map((at) => ({
          ...choices.divisions[at],
          ...(at === number && more),
        })),
      });
    const typed = choices.divisions[number]?.name ?? "";
    const attributes = { placeholder: division.name, dir: "auto", maxlength: CLASS_NAME_LENGTH };
    const label = t("cup.divisionName", { number: number + 1 });
    return (
      <div key={number} class="fields">
        {divisions.length > 1 && textField(label, typed, (name) => edit({ name }), attributes)}
        {divisionDeckField(division, edit)}
      </div>
    );
  }

  const sizes = SIZES.map((n): [number, string] => [n, String(n)]);
  const lengths = COMPETITION_MINUTES.map((n): [number, string] => [
    n,
    t("summary.minutes", { n }),
  ]);
  if (hosted.length < 2) {
    return (
      <section class="column">
        <h1>{t("cup.title")}</h1>
        <p>{t("cup.needsRooms")}</p>
        <a href="#">{t("home")}</a>
      </section>
    );
  }
  return (
    <Form class="column" onSubmit={submit}>
      <h1>{t("cup.title")}</h1>
      <p class="muted">{t("cup.text")}</p>
      <div class="fields">
        {titleField(title, (title) => change({ title }), t("cup.title"))}
        {selectField(t("cup.best"), best, [...sizes, [EVERYBODY, t("cup.everybody")]], (best) =>
          change({ best }),
        )}
        {selectField(t("cup.time"), minutes, lengths, (minutes) => change({ minutes }))}
      </div>
      {createKey.field} {hosted.map(roomBox)}
      {divisions.map(divisionFields)}
      <div class="submit">
        {problem((tried && lack) || (refusal && explain(refusal)))}
        <button class="primary">
          {t(busy.current ? "link.connecting" : "cup.create")}
          {icon("next")}
        </button>
      </div>
    </Form>
  );
}
