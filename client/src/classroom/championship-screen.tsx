// A championship: the best few of each of a host's rooms, as teams in a new one.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { explain } from "../lang/refusals.ts";
import { CHAMPIONSHIP } from "../modes/games.ts";
import { getJson } from "../net/http.ts";
import type { AllTime, RoomHistory } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { askAfter } from "../room/kept-rooms.ts";
import { useCreateKey } from "../setup/create-key.ts";
import { TEAM_NAME_LENGTH, titleField } from "../setup/name-fields.tsx";
import { serverInfo } from "../state/server.ts";
import { type KeptSeat, keptSeats, keptTitles, randomKey, tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { checkField, selectField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form, problem, roomCode } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { useRedraw } from "../ui/redraw.ts";
import { teamName } from "../ui/teams.tsx";
import { found } from "./founding.ts";
import { qualifiers } from "./qualifiers.ts";
import "./championship.css";

type Choices = {
  title: string;
  rooms: string[];
  best: number;
  /** Where she overrules the standings, by room and seat. */
  ticks: Record<string, boolean>;
};

const UNCHOSEN: Choices = { title: "", rooms: [], best: 3, ticks: {} };
const SIZES: [number, string][] = [1, 2, 3, 4, 5, 6, 8, 10].map((n) => [n, String(n)]);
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

/** Names that are alike once cut get a number. A room with none leaves its team an animal. */
function teamNames(seats: KeptSeat[]) {
  const titles = keptTitles();
  const cut = (room: string, length: number) =>
    [...(titles[room] ?? "")].slice(0, length).join("").trim();
  const names = seats.map(({ room }) => cut(room, TEAM_NAME_LENGTH));
  return names.map((name, team) =>
    name && names.indexOf(name) !== names.lastIndexOf(name)
      ? `${cut(seats[team].room, TEAM_NAME_LENGTH - 2)} ${team + 1}`
      : name,
  );
}

/** Each room's standings are fetched when it is ticked. */
function useStandings(seats: KeptSeat[]) {
  const redraw = useRedraw();
  /** Null while they are on their way. */
  const known: Map<string, AllTime[] | Refusal | null> = useRef(new Map()).current;
  async function load({ room, token }: KeptSeat) {
    known.set(room, null);
    redraw();
    const asking = getJson<RoomHistory>(`api/rooms/${room}/history`, token).then(
      ({ standings }) => standings,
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
  const [choices, setChoices] = useState(tabStorage.get("championship", UNCHOSEN));
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [tried, setTried] = useState(false);
  const [key] = useState(randomKey);
  const busy = useRef(false);
  const createKey = useCreateKey(refusal);
  const { title, rooms, best, ticks } = choices;
  const picked = hosted.filter(({ room }) => rooms.includes(room));
  const { known, load } = useStandings(picked);
  const codes = hosted.map(({ room }) => room);
  useEffect(() => askAfter(codes, redraw), []);

  function change(more: Partial<Choices>) {
    tabStorage.set("championship", { ...choices, ...more });
    setChoices({ ...choices, ...more });
  }
  const isTicked = (room: string, standings: AllTime[], rank: number) =>
    ticks[`${room} ${standings[rank].id}`] ?? rank < qualifiers(standings, best);
  const squads = picked.map(({ room }) => {
    const standings = known.get(room);
    return Array.isArray(standings)
      ? standings.filter((_, at) => isTicked(room, standings, at))
      : [];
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
      occasion: "class" as const,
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

  const titles = keptTitles();
  function roomBox(seat: KeptSeat) {
    const { room } = seat;
    const on = rooms.includes(room);
    const pick = () =>
      change({ rooms: on ? rooms.filter((one) => one !== room) : [...rooms, room] });
    const label = (
      <span id={`cup-${room}`}>
        <bdi>{titles[room]}</bdi> {roomCode(room)}
      </span>
    );
    return (
      <div key={room} class="box cup-room" role="group" aria-labelledby={`cup-${room}`}>
        {checkField(label, on, pick)}
        {on && pupilsOf(seat)}
      </div>
    );
  }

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
        {selectField(t("cup.best"), best, SIZES, (best) => change({ best }))}
      </div>
      {createKey.field} {hosted.map(roomBox)}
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
