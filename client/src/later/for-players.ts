// All that a player needs after the first screen. It is fetched as one, so that whoever has seen
// the lobby can play a match with no more downloads.

import "../ui/print.css";
import "../board/dragging.ts";
import "../preferences/own-face.ts";
import "../race/awake.ts";
import "../race/value-keys.ts";
import "../room/unattended.ts";
import "../sharing/turns.ts";

export { Lessons } from "../coach/path-screen.tsx";
export { coachItems, hasFailedLesson } from "../coach/solo-screen.tsx";
export { DoorCard, WaitingWatcher } from "../door/card.tsx";
export { Ended } from "../door/ended.tsx";
export { HostAway } from "../door/host-away.tsx";
export { AlikeName, Knocking } from "../door/knock.tsx";
export { addressIn } from "../door/pasted.ts";
export { SignOut } from "../door/sign-out-screen.tsx";
export { MangledAddress, RefusedCard } from "../door/unsure-address-screen.tsx";
export { LetIn } from "../friends/let-in.tsx";
export { TunnelNews } from "../friends/online.tsx";
export * as roomNews from "../home/room-news.tsx";
export { Lobby } from "../lobby/screen.tsx";
export { MODES } from "../modes/registry.ts";
export { FacePicker } from "../preferences/face-screen.tsx";
export { Menu } from "../preferences/menu-screen.tsx";
export { OwnProgress } from "../progress/own-screen.tsx";
export { ReplayedHand } from "../race/afterwards-screen.tsx";
export { buzzer } from "../race/buzzer.tsx";
export { LeadStrip, ownExtraTime } from "../race/handicap.tsx";
export { ReactionBar } from "../race/reactions.tsx";
export { typedEntry } from "../race/typing-screen.tsx";
export { RoundResult } from "../results/hand-screen.tsx";
export { Standings } from "../results/match-screen.tsx";
export { forgetPupils } from "../room/kept-rooms.ts";
export { SetReminder } from "../sets/list.tsx";
export { SetScreen } from "../sets/screen.tsx";
export { HandoverNotice, SharerRow } from "../sharing/row.tsx";
export { SharePanel } from "../sharing/screen.tsx";
export { ChallengeResult } from "../solo/challenge-result-screen.tsx";
export { Ghost, Opening } from "../solo/challenge-screen.tsx";
export { raceComputer } from "../solo/computer.ts";
export { Practice } from "../solo/practice-screen.tsx";
export { AfterSoloHand, AfterSoloMatch } from "../solo/results.tsx";
export { SprintChoice } from "../solo/sprint-choice.tsx";
export { Help } from "../tools/help-screen.tsx";
