// The screens that an address, a panel or a host's tab names.

import { forHosts, forPlayers } from "../later/lazy.tsx";
import type { Room } from "../room/types.ts";
import { SPRINT_PAGE } from "../solo/start.ts";
import { server } from "../state/server.ts";
import type { HostScreen, Panel } from "../state/types.ts";
import { loading, type View } from "../ui/parts.tsx";

type Screen<Props = object> = (props: Props) => View;

/** A form needs the server's defaults and limits. */
const form =
  <Props extends object>(Form: Screen<Props>) =>
  (props: Props) =>
    server.value ? <Form {...props} /> : loading();

export const PANELS: Record<Panel, Screen> = {
  help: forPlayers.component((part) => part.Help),
  menu: forPlayers.component((part) => part.Menu),
  share: forPlayers.component((part) => part.SharePanel),
  out: forPlayers.component((part) => part.SignOut),
  face: forPlayers.component((part) => part.FacePicker),
  progress: forPlayers.component((part) => part.OwnProgress),
  practice: forPlayers.component((part) => form(part.Practice)),
};

/** By the name that the address has. */
export const PAGES = new Map<string, Screen>([
  ["help", PANELS.help],
  [SPRINT_PAGE, forPlayers.component((part) => part.SprintChoice)],
  ["lessons", forPlayers.component((part) => part.Lessons)],
  ["mangled", forPlayers.component((part) => part.MangledAddress)],
  ["result", forPlayers.component((part) => part.ChallengeResult)],
  ["create", forHosts.component((part) => form(part.Create))],
  ["championship", forHosts.component((part) => form(part.Championship))],
  ["open", forHosts.component((part) => form(part.OpenClass))],
  ["reopen", forHosts.component((part) => part.Reopen)],
  ["solver", forHosts.component((part) => form(part.SolverScreen))],
  ["worksheet", forHosts.component((part) => form(part.Worksheet))],
]);

export const HOST_SCREENS: Record<Exclude<HostScreen, "play">, Screen<{ room: Room }>> = {
  console: forHosts.component((part) => part.Console),
  settings: forHosts.component((part) => form(part.SettingsScreen)),
  reports: forHosts.component((part) => part.Reports),
  players: forHosts.component((part) => form(part.Players)),
  cards: forHosts.component((part) => form(part.CardsPage)),
  homework: forHosts.component((part) => form(part.Homework)),
  term: forHosts.component((part) => form(part.ProgressPage)),
  projector: forHosts.component((part) => part.Projector),
};
