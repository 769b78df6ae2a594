// The rooms that this browser has seats in.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { seatLabel } from "../door/seat-label.ts";
import { t } from "../lang/i18n.ts";
import { forPlayers } from "../later/lazy.tsx";
import { server } from "../state/server.ts";
import { type KeptSeat, keptSeats, keptTitles, tabStorage } from "../state/storage.ts";
import { icon } from "../ui/icons.tsx";
import { roomCode } from "../ui/parts.tsx";

const DAY_MS = 24 * 60 * 60 * 1000;

/** It is fetched once the list has been drawn. */
const roomNews = signal<typeof import("./room-news.tsx") | null>(null);

export function KeptRooms({ only = Boolean }: { only?: (seat: KeptSeat) => unknown }) {
  const news = roomNews.value;
  const titles = keptTitles();
  const listsAll = only === Boolean && Boolean(server.value?.owner);
  useEffect(() => {
    if (!keptSeats().length && !listsAll) return;
    // Without news the list still leads to each room.
    forPlayers
      .load()
      .then(({ roomNews: module }) => {
        roomNews.value = module;
        return module.gather(listsAll);
      })
      .catch(() => null);
  }, [listsAll]);
  const seats = keptSeats()
    .filter(only)
    .filter((seat) => seat.host || Date.now() - seat.at < DAY_MS || news?.lasts(seat));
  const rows = seats.map((seat) => {
    const { room, token, at } = seat;
    return (
      <li key={token}>
        <a href={`#${room}`} onClick={() => tabStorage.set(`seat.${room}`, token)}>
          <p>
            {titles[room] && <bdi>{titles[room]}</bdi>}
            {roomCode(room)}
          </p>
          <span class="name">{seatLabel(seat)}</span>
          {news?.newsOf(seat) ?? <small>{new Date(at).toLocaleDateString()}</small>}
        </a>
        {news?.removeButton(seat)}
      </li>
    );
  });
  if (listsAll) rows.push(...(news?.otherClasses() ?? []));
  if (!rows.length) return null;
  const hosted = new Set(seats.flatMap(({ host, room }) => (host ? room : [])));
  return (
    <section>
      <h2>{t("home.rooms")}</h2>
      <ul class="kept">{rows}</ul>
      {only === Boolean && hosted.size > 1 && (
        <a class="button" href="#/championship">
          {icon("trophy")}
          {t("home.championship")}
        </a>
      )}
    </section>
  );
}
