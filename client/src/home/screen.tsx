// The home page.

import { useState } from "preact/hooks";
import { Cards } from "../board/cards.tsx";
import { CodeForm } from "../door/code-form.tsx";
import { t } from "../lang/i18n.ts";
import type { Occasion } from "../modes/occasions.ts";
import { OCCASIONS } from "../modes/occasions.ts";
import type { OpenSet } from "../net/protocol.ts";
import { otherLanguages } from "../preferences/other-languages.tsx";
import { MOVES, startGuidedHand } from "../room/moves.ts";
import { lacksOwnersLink, server } from "../state/server.ts";
import { deviceStorage, keptSeats, keptTitles } from "../state/storage.ts";
import { state, update } from "../state/store.ts";
import { icon, tilePicture } from "../ui/icons.tsx";
import { KeptRooms } from "./kept-rooms.tsx";
import "./home.css";

const HOUR_MS = 60 * 60 * 1000;
/** Each is a few shapes on the table's green. */
const PICTURES: Record<Occasion, [gold: string, white: string]> = {
  friends: [
    "M11 18a5 5 0 1 0 10 0 5 5 0 0 0-10 0m16 0a5 5 0 1 0 10 0 5 5 0 0 0-10 0",
    "M7 37q9-16 17 0 8-16 17 0",
  ],
  class: ["M13 15h4v8h-4zm9 0h4v8h-4zm9 0h4v8h-4z", "M7 9h34v20H7zm11 20-4 11m16-11 4 11"],
  party: ["m9 39 7-20 13 13z", "M24 17q4-4 1-9m6 16q5-3 9 0M31 17l7-7m1 23h.1M14 10h.1"],
};

const occasionTile = (occasion: Occasion) => (
  <a class="occasion" href={`#/create/${occasion}`}>
    {tilePicture(PICTURES[occasion])}
    <b>{t(`occasion.${occasion}`)}</b>
    <small>{t(`occasion.${occasion}.text`)}</small>
  </a>
);

/** The cards are the guided hand, which begins with the last of them. */
function playFrom(position: number) {
  history.pushState(null, "", "#/learn");
  update({ route: { ...state.route, page: "learn" } });
  startGuidedHand();
  if (position === 3) MOVES.pickCard(position);
}

export function Home() {
  const offered = (server.value?.offered ?? []).map((code) => (
    <a class="button primary" href={`#${code}`}>
      {t("home.offered", { code })}
    </a>
  ));
  const titles = keptTitles();
  const rooms = <KeptRooms />;
  const seen = deviceStorage.get("sets", [] as { open: OpenSet[] }[]);
  // Settled on arrival, so that the list does not jump when a name comes from the server.
  const [hasRecentRooms] = useState(
    () =>
      seen.some(({ open }) => open.some(({ day }) => day)) ||
      keptSeats().some(({ at, host, room }) => Date.now() - at < HOUR_MS || (host && titles[room])),
  );
  const roomsFirst = hasRecentRooms || (server.value?.owner && !keptSeats().length);
  const needsOwner = lacksOwnersLink() && <p class="muted">{t("home.needsOwner")}</p>;
  const mayCreate = server.value?.may_create !== false;
  return (
    <div class="home">
      {roomsFirst && rooms}
      <section class="hero felt">
        <div class="fan">
          <Cards
            cards={[4, 6, 7, 8]}
            merges={[]}
            onPick={playFrom}
            isLit={(position) => position === 3}
          />
          <p class="muted">{t("home.text")}</p>
        </div>
        <div class="stack">
          <h1>{t("home.title")}</h1>
          {offered}
          <CodeForm />
        </div>
      </section>
      <section>
        <h2>{t("home.host")}</h2>
        {mayCreate && <div class="occasions">{OCCASIONS.map(occasionTile)}</div>}
        {!mayCreate && (needsOwner || <p>{t("error.not_own_machine")}</p>)}
      </section>
      <div class="row centred">
        <a class="button" href={state.prefs.taught ? "#/solo" : "#/learn"}>
          {icon("play")}
          {t("home.solo")}
        </a>
        <a class="button" href="#/lessons">
          {icon("hint")}
          {learnLabel()}
        </a>
        {otherLanguages()}
      </div>
      {!roomsFirst && rooms}
    </div>
  );
}

function learnLabel() {
  const { missed } = deviceStorage.get("coach", { missed: [] as { dueAt: number }[] });
  const n = missed.filter(({ dueAt }) => dueAt <= Date.now()).length;
  return n ? t("coach.due", { n }) : t("coach.title");
}
