// The wait before a match.

import { ReviewButton } from "../coach/review.tsx";
import { DayTableBox } from "../friends/daily.tsx";
import { newHostVote } from "../friends/new-host.tsx";
import { SeriesBox } from "../friends/series.tsx";
import { t } from "../lang/i18n.ts";
import { forHosts } from "../later/lazy.tsx";
import { occasionOf } from "../modes/occasions.ts";
import { reactions } from "../race/reactions.tsx";
import { hasPast } from "../room/kept-rooms.ts";
import { startGuidedHand } from "../room/moves.ts";
import type { Room } from "../room/types.ts";
import { isPupil, ownSeat } from "../room/view.ts";
import { OpenSets } from "../sets/list.tsx";
import { showPanel } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { portrait } from "../ui/people.tsx";
import { whoIsHere, wholeRoom } from "./everybody.tsx";
import { invitation, JoinTroubleshooting, linkButtons } from "./invitation.tsx";
import { comingSummary, StartButton } from "./next-match.tsx";

const GamePicker = forHosts.component((part) => part.GamePicker);

/** A pupil who has played before has no more use for the guided hand. */
const practice = (room: Room) =>
  room.is_class && hasPast(room) ? (
    <ReviewButton room={room} />
  ) : (
    <button onClick={startGuidedHand}>{t("lobby.warmUp")}</button>
  );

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
  const { me, host, sets, settings } = room;
  const today = sets.find(({ day }) => day);
  const hasSets = me && sets.length > 0;
  const isGuest = me && !host;
  const people = (
    <div class="stack">
      {!host && occasionOf(room) === "friends" && linkButtons(room)}
      <SeriesBox room={room} />
      {today && <DayTableBox room={room} set={today} />}
      {newHostVote(room)}
      {wholeRoom(room)}
      {toResult && <button onClick={toResult}>{t("lobby.lastResult")}</button>}
      {host && <JoinTroubleshooting room={room} />}
      {isGuest && practice(room)}
      {reactions(room, true)}
    </div>
  );
  return (
    <section class={classes("lobby", host && "hosted")}>
      <header class="headline">
        {settings.title && (
          <p class="room-title">
            <bdi>{settings.title}</bdi>
          </p>
        )}
        <div class="greeting">
          {isGuest && faceButton(room)}
          <h1>{isGuest ? t("lobby.youAreIn", { name: me.name }) : t("invite.title")}</h1>
        </div>
        {!hasSets && !host && comingSummary(room)}
        {notYou(room)}
      </header>
      {hasSets && <OpenSets room={room} />}
      {hasSets && !host && (
        <div class="headline">
          <h2>{t("lobby.next")}</h2>
          {comingSummary(room)}
        </div>
      )}
      <div class="lobby-parts">
        {host && invitation(room)}
        {whoIsHere(room)}
        {host && <GamePicker room={room} />}
        <StartButton room={room} />
        {people}
      </div>
    </section>
  );
}
