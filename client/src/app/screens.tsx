// Which screen the page's state calls for.

import type { Board } from "../board/types.ts";
import { JoinForm } from "../door/screen.tsx";
import { Home } from "../home/screen.tsx";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { forPlayers } from "../later/lazy.tsx";
import type { Refusal } from "../net/types.ts";
import { Countdown, GuidedHand, Race } from "../race/screen.tsx";
import { discreet } from "../room/discreet.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning, revealed } from "../room/view.ts";
import { COMPUTER_PAGE, leadsToSolo } from "../solo/start.ts";
import { keptSet, tabStorage } from "../state/storage.ts";
import { dealtBoard, showPanel, state } from "../state/store.ts";
import type { HostScreen } from "../state/types.ts";
import { homeLink, notice, problem, type View } from "../ui/parts.tsx";
import { HOST_SCREENS, PAGES } from "./pages.tsx";
import { followAddress } from "./routes.ts";

const ReplayedHand = forPlayers.component((part) => part.ReplayedHand);
const Ended = forPlayers.component((part) => part.Ended);
const HandoverNotice = forPlayers.component((part) => part.HandoverNotice);
const Lobby = forPlayers.component((part) => part.Lobby);
const RefusedCard = forPlayers.component((part) => part.RefusedCard);
const RoundResult = forPlayers.component((part) => part.RoundResult);
const SetReminder = forPlayers.component((part) => part.SetReminder);
const SetScreen = forPlayers.component((part) => part.SetScreen);
const Standings = forPlayers.component((part) => part.Standings);
const WaitingWatcher = forPlayers.component((part) => part.WaitingWatcher);

function refused(refusal: Refusal) {
  const otherRules = leadsToSolo(state.route) && (
    <button class="primary" onClick={() => showPanel("practice")}>
      {t("solo.chooseRules")}
    </button>
  );
  return notice(
    t("link.refused"),
    <>
      {problem(explain(refusal))}
      <div class="row centred">
        {otherRules}
        {homeLink()}
      </div>
    </>,
  );
}

function connecting(banner: View) {
  const { refusal, route } = state;
  if (refusal?.code === "host_away") return <WaitingWatcher code={route.code} />;
  if (refusal && route.page === "card") return <RefusedCard refusal={refusal} />;
  if (refusal) return refused(refusal);
  if (isUnreachable()) return notice(t("link.none"), banner);
  if (state.handover) return <HandoverNotice {...state.handover} />;
  return notice(t("link.connecting"), <p class="pulse" />);
}

/** Whether the address leads straight into a room, with no form on the way. */
export function isEntering() {
  const { route, room, ending } = state;
  if (room || ending) return false;
  if (route.page === "room") return Boolean(tabStorage.get(`seat.${route.code}`, ""));
  if (route.page === "card") return Boolean(route.rest);
  if (route.page === COMPUTER_PAGE) return true;
  return Boolean(route.code) || leadsToSolo(route);
}

export const isUnreachable = () => state.connection === "blocked" || state.connection === "offline";

export function roleScreen({ host, you }: Room): HostScreen {
  if (!host) return you ? "play" : "projector";
  const isMain = state.hostScreen === "play" || state.hostScreen === "console";
  return isMain ? (you ? "play" : "console") : state.hostScreen;
}

function roomScreen(room: Room) {
  // Somebody who arrives in mid-hand needs the mode now, and the result soon.
  if (!room.traits.private || room.traits.own_pace) forPlayers.load();
  const shown = roleScreen(room);
  if (shown !== "play") {
    const Shown = HOST_SCREENS[shown];
    return <Shown room={room} />;
  }
  return playScreen(room.host && room.is_class ? discreet(room) : room);
}

function playScreen(room: Room) {
  const board = dealtBoard.value;
  const { phase } = room;
  if (room.you && keptSet(room.code)) return <SetScreen room={room} />;
  if (phase === "finished" && board?.kind === "replay") {
    return <ReplayedHand board={board} />;
  }
  if (!isRunning(room) && board?.kind === "guided") return <GuidedHand board={board} />;
  return modeOf(room).playerScreen?.(room) ?? phaseScreen(room, board);
}

function phaseScreen(room: Room, board: Board | null) {
  const { phase, finished } = room;
  const result = revealed(room);
  if (phase === "lobby" && !room.traits.private) return <Lobby room={room} />;
  if (phase === "round" && board && "round" in board && board.round === room.round) {
    return <Race room={room} board={board} />;
  }
  if (result) {
    return <RoundResult key={result.round} room={room} result={result} />;
  }
  if (phase === "finished" && finished) {
    return (
      <>
        <Standings room={room} finished={finished} />
        {room.sets.length > 0 && <SetReminder room={room} />}
      </>
    );
  }
  return <Countdown room={room} />;
}

/** @param banner What is wrong with the connection, for a screen with nothing else to say. */
export function currentScreen(banner: View): [view: View, onFelt: boolean] {
  const { ending, room, route } = state;
  const board = dealtBoard.value;
  if (ending) return [<Ended ending={ending} code={route.code} onRetry={followAddress} />, true];
  if (room) return [roomScreen(room), ["play", "projector"].includes(roleScreen(room))];
  if (board?.kind === "guided") return [<GuidedHand board={board} />, true];
  if (isEntering()) return [connecting(banner), true];
  if (route.code) return [<JoinForm key={route.code} code={route.code} />, true];
  const Page = PAGES.get(route.page) ?? Home;
  return [<Page />, route.page === "lessons" && Boolean(route.rest)];
}
