// The long lists that a phone shows when asked, so that a room needs no projector.

import { t } from "../lang/i18n.js";
import { teamLabel } from "../ui/parts.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { useQuery } from "./commands.js";
import { playerChips } from "./next-match.js";
import { leaderList, withNotes } from "./rankings.js";

/** No message tells a player of a new name or team far down a list. */
const REFRESH_MS = 4000;

/** @typedef {{room: Room, title: string, list: (everybody: Everybody) => View}} ListProps */

/** Asks only while it is open: a class that all asked at every change would be a flood.
 * @param {ListProps} props */
function Unfolding({ room, title, list }) {
  const [open, setOpen] = useState(false);
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    const timer = open ? setTimeout(() => setBeat(beat + 1), REFRESH_MS) : undefined;
    return () => clearTimeout(timer);
  }, [open, beat]);
  const { crowd, everybody, finished, me, settings } = room;
  const news = [beat, crowd.present, crowd.players, finished, me?.team, settings.teams];
  useQuery(open ? { type: "everybody" } : null, JSON.stringify(news));
  const onToggle = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    setOpen(event.currentTarget.open);
  return html`<details class="box everybody" onToggle=${onToggle}>
    <summary>${title}</summary>
    ${open && (everybody ? list(everybody) : html`<p class="pulse">${t("load.waiting")}</p>`)}
  </details>`;
}

/** @param {Room} room @param {Finished} finished */
export function wholeStandings(room, finished) {
  const { players, settings } = finished;
  const list = (/** @type {Everybody} */ { ranking }) =>
    html`${leaderList(withNotes(room, finished, ranking), room.you, settings.team_names)}
    ${ranking.length < players && html`<p class="muted">${t("all.unlisted", { n: players - ranking.length })}</p>`}`;
  return html`<${Unfolding} room=${room} title=${t("all.standings")} list=${list} />`;
}

/** Who is here, team by team. Nothing, if the lobby's own list says it all. @param {Room} room */
export function wholeRoom(room) {
  const { crowd, settings } = room;
  if (!settings.teams && crowd.present <= crowd.players.length) return null;
  const list = (/** @type {Everybody} */ { present }) => {
    if (!settings.teams) return playerChips(present, crowd.present);
    return Array.from({ length: settings.teams }, (_, team) => {
      const members = present.flatMap((one) => (one.team === team ? { ...one, team: null } : []));
      return html`<div class="members">
        <p><b>${teamLabel(team)}</b> · ${t("lobby.players", { n: members.length })}</p>
        ${playerChips(members, 0)}
      </div>`;
    });
  };
  const title = t(settings.teams ? "all.teams" : "all.here");
  return html`<${Unfolding} room=${room} title=${title} list=${list} />`;
}
