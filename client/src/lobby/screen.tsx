// The wait before a match.

import { DayTableBox, dailyOffer } from "../friends/daily.tsx";
import { newHostVote } from "../friends/new-host.tsx";
import { SeriesBox } from "../friends/series.tsx";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { extraTimeLegend } from "../race/handicap-notes.tsx";
import { reactions } from "../race/reactions.tsx";
import { plannerButton } from "../results/night.tsx";
import { keptSets } from "../room/kept-rooms.ts";
import { startGuidedHand } from "../room/moves.ts";
import type { Room } from "../room/types.ts";
import { isPupil, ownSeat } from "../room/view.ts";
import { OpenSets } from "../sets/list.tsx";
import { showPanel } from "../state/store.ts";
import type { Panel } from "../state/types.ts";
import { icon } from "../ui/icons.tsx";
import { portrait } from "../ui/people.tsx";
import { BotPicker } from "./bots.tsx";
import { wholeRoom } from "./everybody.tsx";
import { invitation, JoinTroubleshooting } from "./invitation.tsx";
import { comingSummary, playerChips, StartButton } from "./next-match.tsx";

function pupilButtons({ code, host, match, sets, you }: Room) {
  if (host || !you) return null;
  const opener = (panel: Panel, label: Phrase) => (
    <button onClick={() => showPanel(panel)}>{t(label)}</button>
  );
  const hasPast = match > 0 || sets.length > 0 || keptSets().some(({ room }) => room === code);
  return (
    <>
      {hasPast && opener("progress", "lobby.progress")}
      {opener("share", "share.title")}
    </>
  );
}

function notYou(room: Room) {
  if (isPupil(room)) {
    return (
      <p>
        <button class="quiet" onClick={() => showPanel("out")}>
          {icon("exit")}
          {t("lobby.notYou")}
        </button>
      </p>
    );
  }
  // A device that comes back to a room may be in other hands by now.
  const mayBeOther = !room.host && room.match > 0 && !room.settings.generated_names;
  return mayBeOther && <p class="muted">{t("lobby.notYou.rename")}</p>;
}

const faceButton = (room: Room) => (
  <button
    class="own-face"
    aria-label={t("face.change")}
    title={t("face.change")}
    onClick={() => showPanel("face")}
  >
    {portrait(ownSeat(room))}
    {icon("pencil")}
  </button>
);

export function Lobby({ room, toResult }: { room: Room; toResult?: () => void }) {
  const { crowd, me, host, sets, settings } = room;
  const today = sets.find(({ day }) => day);
  const hasSets = me && sets.length > 0;
  const title = me && !host ? t("lobby.youAreIn", { name: me.name }) : t("invite.title");
  const warmUp = me && <button onClick={startGuidedHand}>{t("lobby.warmUp")}</button>;
  const people = (
    <div class="stack">
      <section class="box">
        <h2>{t("lobby.players", { n: crowd.present })}</h2>
        {playerChips(crowd.players, crowd.present)}
        {extraTimeLegend(room)}
      </section>
      {reactions(room)}
      <SeriesBox room={room} />
      {today && <DayTableBox room={room} set={today} />}
      {dailyOffer(room)}
      {newHostVote(room)}
      {plannerButton(room)}
      {host && <BotPicker room={room} />}
      {wholeRoom(room)}
      {toResult && <button onClick={toResult}>{t("lobby.lastResult")}</button>}
      {host && <JoinTroubleshooting room={room} />} {warmUp} {pupilButtons(room)}
    </div>
  );
  return (
    <section class="lobby">
      <header class="headline">
        {settings.title && (
          <p class="room-title">
            <bdi>{settings.title}</bdi>
          </p>
        )}
        <div class="greeting">
          {me && faceButton(room)}
          <h1>{title}</h1>
        </div>
        {!hasSets && comingSummary(room)}
        {notYou(room)}
      </header>
      {hasSets && (
        <>
          <OpenSets room={room} />
          <div class="headline">
            <h2>{t("lobby.next")}</h2>
            {comingSummary(room)}
          </div>
        </>
      )}
      <StartButton room={room} />
      <div class="columns">{host ? [invitation(room), people] : [people, invitation(room)]}</div>
    </section>
  );
}
