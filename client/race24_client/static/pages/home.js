// The home page.

import { Cards } from "../board/cards.js";
import { language, t } from "../lang/i18n.js";
import { OCCASIONS } from "../modes/registry.js";
import { deviceStorage, keptSeats, tabStorage } from "../state/storage.js";
import { lacksOwnersLink, state } from "../state/store.js";
import { icon, roomCode } from "../ui/parts.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { CodeForm, otherLanguages, seatLabel } from "./join.js";

const HOUR_MS = 60 * 60 * 1000;
const DAY_MS = 24 * HOUR_MS;

/** @type {typeof import("./room-news.js") | undefined} */
let news;

/** @returns {Record<string, string>} */
const keptTitles = () => deviceStorage.get("titles", {});

/** @param {{only?: (seat: KeptSeat) => unknown}} props */
export function KeptRooms({ only = Boolean }) {
  const titles = keptTitles();
  const listsAll = only === Boolean && Boolean(state.info?.owner);
  useEffect(() => {
    if (!keptSeats().length && !listsAll) return;
    // Without news the list still leads to each room.
    import("./room-news.js")
      .then((module) => {
        news = module;
        return module.gather(listsAll);
      })
      .catch(() => null);
  }, [listsAll]);
  const seats = keptSeats()
    .filter(only)
    .filter((seat) => seat.host || Date.now() - seat.at < DAY_MS || news?.lasts(seat));
  const rows = seats.map((seat) => {
    const { room, token, at } = seat;
    return html`<li key=${token}>
      <a href="#${room}" onClick=${() => tabStorage.set(`seat.${room}`, token)}>
        <p>${titles[room] && html`<bdi>${titles[room]}</bdi>`}${roomCode(room)}</p>
        <span class="name">${seatLabel(seat)}</span>
        ${news?.newsOf(seat) ?? html`<small>${new Date(at).toLocaleDateString(language)}</small>`}
      </a>
      ${news?.removeButton(seat)}
    </li>`;
  });
  if (listsAll) rows.push(...(news?.otherClasses() ?? []));
  if (!rows.length) return null;
  const hosted = new Set(seats.flatMap(({ host, room }) => (host ? room : [])));
  return html`<section>
    <h2>${t("home.rooms")}</h2>
    <ul class="kept">${rows}</ul>
    ${only === Boolean && hosted.size > 1 && html`<a class="button" href="#/championship">${icon("trophy")}${t("home.championship")}</a>`}
  </section>`;
}

export function Home() {
  const offered = (state.info?.offered ?? []).map(
    (code) => html`<a class="button primary" href="#${code}">${t("home.offered", { code })}</a>`,
  );
  const occasions = OCCASIONS.map(
    (occasion) =>
      html`<a class="occasion" href="#/create/${occasion}">
        <b>${t(`occasion.${occasion}`)}${icon("next")}</b>
        <span>${t(`occasion.${occasion}.text`)}</span>
      </a>`,
  );
  const titles = keptTitles();
  const rooms = html`<${KeptRooms} />`;
  const seen = deviceStorage.get("sets", /** @type {{open: OpenSet[]}[]} */ ([]));
  // Settled on arrival, so that the list does not jump when a name comes from the server.
  const [hasRecentRooms] = useState(
    () =>
      seen.some(({ open }) => open.some(({ day }) => day)) ||
      keptSeats().some(({ at, host, room }) => Date.now() - at < HOUR_MS || (host && titles[room])),
  );
  const roomsFirst = hasRecentRooms || (state.info?.owner && !keptSeats().length);
  const needsOwner = lacksOwnersLink() && html`<p class="muted">${t("home.needsOwner")}</p>`;
  const hosting =
    state.info?.may_create === false
      ? needsOwner || html`<p>${t("error.not_own_machine")}</p>`
      : html`<div class="occasions">${occasions}</div>${needsOwner}`;
  return html`<div class="home">
    ${roomsFirst && rooms}
    <section class="hero felt">
      <div class="fan" aria-hidden="true"><${Cards} cards=${[4, 6, 7, 8]} merges=${[]} faces=${state.prefs.faces} /></div>
      <div class="stack">
        <h1>${t("home.title")}</h1>
        <p class="muted">${t("home.text")}</p>
        ${offered}
        <${CodeForm} />
        <a class="button" href=${state.prefs.taught ? "#/solo" : "#/learn"}>
          ${icon("play")}${t("home.solo")}
        </a>
        <div class="alone">
          <a class="button" href="#/computer">${icon("robot")}${t("mode.computer")}</a>
          <a class="button" href="#/sprint">${icon("timer")}${t("home.sprint")}</a>
        </div>
      </div>
    </section>
    <section>
      <h2>${t("home.host")}</h2>
      ${hosting}
    </section>
    ${!roomsFirst && rooms}
    <nav class="row centred links" aria-label=${t("home.more")}>
      <a href="#/help">${t("help.title")}</a>
      <a href="#/solver">${t("solver.title")}</a>
      <a href="#/worksheet">${t("sheet.title")}</a>
      <a href="#/open">${t("file.open")}</a>
    </nav>
    ${otherLanguages()}
  </div>`;
}
