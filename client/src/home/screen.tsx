// The home page.

import { useState } from "preact/hooks";
import { Cards } from "../board/cards.tsx";
import { CodeForm } from "../door/code-form.tsx";
import { t } from "../lang/i18n.ts";
import { OCCASIONS } from "../modes/occasions.ts";
import type { OpenSet } from "../net/protocol.ts";
import { otherLanguages } from "../preferences/other-languages.tsx";
import { lacksOwnersLink, server } from "../state/server.ts";
import { deviceStorage, keptSeats, keptTitles } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { KeptRooms } from "./kept-rooms.tsx";
import "./home.css";

const HOUR_MS = 60 * 60 * 1000;
export function Home() {
  const offered = (server.value?.offered ?? []).map((code) => (
    <a class="button primary" href={`#${code}`}>
      {t("home.offered", { code })}
    </a>
  ));
  const occasions = OCCASIONS.map((occasion) => (
    <a class="occasion" href={`#/create/${occasion}`}>
      <b>
        {t(`occasion.${occasion}`)}
        {icon("next")}
      </b>
      <span>{t(`occasion.${occasion}.text`)}</span>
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
  const hosting =
    server.value?.may_create === false ? (
      needsOwner || <p>{t("error.not_own_machine")}</p>
    ) : (
      <>
        <div class="occasions">{occasions}</div>
        {needsOwner}
      </>
    );
  return (
    <div class="home">
      {roomsFirst && rooms}
      <section class="hero felt">
        <div class="fan" aria-hidden="true">
          <Cards cards={[4, 6, 7, 8]} merges={[]} />
        </div>
        <div class="stack">
          <h1>{t("home.title")}</h1>
          <p class="muted">{t("home.text")}</p>
          {offered}
          <CodeForm />
          <a class="button" href={state.prefs.taught ? "#/solo" : "#/learn"}>
            {icon("play")}
            {t("home.solo")}
          </a>
          <div class="alone">
            <a class="button" href="#/computer">
              {icon("robot")}
              {t("mode.computer")}
            </a>
            <a class="button" href="#/sprint">
              {icon("timer")}
              {t("home.sprint")}
            </a>
          </div>
        </div>
      </section>
      <section>
        <h2>{t("home.host")}</h2>
        {hosting}
      </section>
      {!roomsFirst && rooms}
      <nav class="row centred links" aria-label={t("home.more")}>
        <a href="#/help">{t("help.title")}</a>
        <a href="#/solver">{t("solver.title")}</a>
        <a href="#/worksheet">{t("sheet.title")}</a>
        <a href="#/open">{t("file.open")}</a>
      </nav>
      {otherLanguages()}
    </div>
  );
}
