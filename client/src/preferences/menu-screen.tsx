// The one door: all that is seldom wanted, for whoever this page is.

import { dailyOffer } from "../friends/daily.tsx";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { invitation } from "../lobby/invitation.tsx";
import { hasClassTabs } from "../modes/occasions.ts";
import { hasPast } from "../room/kept-rooms.ts";
import type { Room } from "../room/types.ts";
import { isPupil, ownSeat } from "../room/view.ts";
import { lacksOwnersLink } from "../state/server.ts";
import { showHostScreen, showPanel, state } from "../state/store.ts";
import type { HostScreen, Panel } from "../state/types.ts";
import type { IconName } from "../ui/icons.tsx";
import { icon } from "../ui/icons.tsx";
import { portrait } from "../ui/people.tsx";
import { Preferences } from "./screen.tsx";
import "./menu.css";

const door = (name: IconName, label: Phrase, onClick: () => void) => (
  <button onClick={onClick}>
    {icon(name)}
    {t(label)}
  </button>
);

const link = (name: IconName, label: Phrase, href: string) => (
  <a class="button" href={href} onClick={() => location.hash === href && showPanel(null)}>
    {icon(name)}
    {t(label)}
  </a>
);

const toPanel = (name: IconName, label: Phrase, panel: Panel) =>
  door(name, label, () => showPanel(panel));

const toScreen = (name: IconName, label: Phrase, screen: HostScreen) =>
  door(name, label, () => showHostScreen(screen));

/** A class has its pupils and its reports in tabs. */
const hostDoors = (room: Room) => (
  <>
    {toScreen("sliders", "tab.settings", "settings")}
    {toScreen("expand", "tab.projector", "projector")}
    {!hasClassTabs(room) && toScreen("pencil", "tab.players", "players")}
    {!hasClassTabs(room) && toScreen("trophy", "tab.reports", "reports")}
    {!hasClassTabs(room) && dailyOffer(room)}
    {!room.you && !hasClassTabs(room) && (
      <a class="button" href={`#${room.code}`} target="_blank" rel="noopener">
        {icon("play")}
        {t("host.playToo")}
      </a>
    )}
  </>
);

function playerDoors(room: Room) {
  const { host } = room;
  return (
    <>
      <button onClick={() => showPanel("face")}>
        {portrait(ownSeat(room))}
        {t("face.change")}
      </button>
      {!host && hasPast(room) && toPanel("flame", "lobby.progress", "progress")}
      {!host && toPanel("swap", "share.title", "share")}
      {isPupil(room) && toPanel("exit", "out.title", "out")}
    </>
  );
}

const doorsWithNoRoom = () => (
  <>
    {link("robot", "mode.computer", "#/computer")}
    {link("timer", "home.sprint", "#/sprint")}
    {link("hint", "solver.title", "#/solver")}
    {link("print", "sheet.title", "#/worksheet")}
    {link("download", "file.open", "#/open")}
  </>
);

export function Menu() {
  const room = state.room?.traits.private ? null : state.room;
  return (
    <section class="column">
      <h1>{t("menu")}</h1>
      <nav class="doors" aria-label={t("menu")}>
        {room?.host && hostDoors(room)}
        {room?.me && playerDoors(room)}
        {!room && doorsWithNoRoom()}
        {toPanel("help", "help.title", "help")}
        {state.route.page !== "home" && link("back", "home", "#")}
      </nav>
      {!room && lacksOwnersLink() && <p class="muted">{t("home.needsOwner")}</p>}
      {room && (
        <details class="box">
          <summary>{t("invite.title")}</summary>
          {invitation(room, true, true)}
        </details>
      )}
      <Preferences />
    </section>
  );
}
