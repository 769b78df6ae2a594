// The long lists that a phone shows when asked, so that a room needs no projector.

import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Everybody, Finished } from "../net/protocol.ts";
import { extraTimeLegend } from "../race/handicap-notes.tsx";
import { leaderList, withNotes } from "../results/rankings.tsx";
import { useQuery } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import type { View } from "../ui/parts.tsx";
import { classes } from "../ui/parts.tsx";
import { teamLabel } from "../ui/teams.tsx";
import { playerChips } from "./next-match.tsx";

/** No message tells a player of a new name or team far down a list. */
const REFRESH_MS = 4000;
const MOST_CHIPS = 60;

type ListProps = { room: Room; title: string; list: (everybody: Everybody) => View };

/** Asks only while it is open: a class that all asked at every change would be a flood. */
function Unfolding({ room, title, list }: ListProps) {
  const [open, setOpen] = useState(false);
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    const timer = open ? setTimeout(() => setBeat(beat + 1), REFRESH_MS) : undefined;
    return () => clearTimeout(timer);
  }, [open, beat]);
  const { crowd, everybody, finished, me, settings } = room;
  const news = [beat, crowd.present, crowd.players, finished, me?.team, settings.teams];
  useQuery(open ? { type: "everybody" } : null, JSON.stringify(news));
  const onToggle = (event: { currentTarget: HTMLDetailsElement }) =>
    setOpen(event.currentTarget.open);
  return (
    <details class="box everybody" onToggle={onToggle}>
      <summary>{title}</summary>
      {open && (everybody ? list(everybody) : <p class="pulse">{t("load.waiting")}</p>)}
    </details>
  );
}

export function wholeStandings(room: Room, finished: Finished) {
  const { players, settings } = finished;
  const list = ({ ranking }: Everybody) => (
    <>
      {leaderList(withNotes(room, finished, ranking), room.you, settings.team_names)}
      {ranking.length < players && (
        <p class="muted">{t("all.unlisted", { n: players - ranking.length })}</p>
      )}
    </>
  );
  return <Unfolding room={room} title={t("all.standings")} list={list} />;
}

/** Who is here, team by team. Nothing, if the lobby's own list says it all. */
export function wholeRoom(room: Room) {
  const { crowd, settings } = room;
  if (!settings.teams && crowd.present <= crowd.players.length) return null;
  const list = ({ present }: Everybody) => {
    if (!settings.teams) return playerChips(present, crowd.present);
    return Array.from({ length: settings.teams }, (_, team) => {
      const members = present.flatMap((one) => (one.team === team ? { ...one, team: null } : []));
      return (
        <div class="members">
          <p>
            <b>{teamLabel(team)}</b> · {t("lobby.players", { n: members.length })}
          </p>
          {playerChips(members, 0)}
        </div>
      );
    });
  };
  const title = t(settings.teams ? "all.teams" : "all.here");
  return <Unfolding room={room} title={title} list={list} />;
}

/** Faces pop in as people arrive. Until a second one does, empty seats wait for them. */
export function whoIsHere(room: Room) {
  const { crowd, seats, host, you } = room;
  const here = host && !you ? seats.filter(({ away }) => !away) : crowd.players;
  return (
    <section class="here">
      <h2 class={classes(you && "unseen")}>{t("lobby.players", { n: crowd.present })}</h2>
      {playerChips(here.slice(0, MOST_CHIPS), crowd.present)}
      {crowd.present < 2 && (
        <p class="empty-seats" aria-hidden="true">
          <i /> <i /> <i />
        </p>
      )}
      {extraTimeLegend(room)}
    </section>
  );
}
