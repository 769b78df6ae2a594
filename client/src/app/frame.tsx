// The frame around every screen: the top bar, the banner, toasts and panels.

import { useEffect } from "preact/hooks";
import { CardFaces } from "../board/cards.tsx";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { forHosts, forPlayers } from "../later/lazy.tsx";
import { takeSeat } from "../room/entry.ts";
import type { Room } from "../room/types.ts";
import { isRunning, ownSeat } from "../room/view.ts";
import { server } from "../state/server.ts";
import { deviceStorage, keptSharing } from "../state/storage.ts";
import { dealtBoard, prefer, showPanel, soundIsOn, state } from "../state/store.ts";
import type { Panel } from "../state/types.ts";
import { announce, Toast } from "../ui/feedback.tsx";
import { icon, iconButton } from "../ui/icons.tsx";
import { classes, reloadButton, roomCode, screenReaderText } from "../ui/parts.tsx";
import { faceOf, person, portrait } from "../ui/people.tsx";
import { reused } from "../ui/redraw.ts";
import { PANELS } from "./pages.tsx";
import { currentScreen, isEntering, isUnreachable, roleScreen } from "./screens.tsx";
import "./frame.css";

const LetIn = forPlayers.component((part) => part.LetIn);
const SharerRow = forPlayers.component((part) => part.SharerRow);
const TunnelNews = forPlayers.component((part) => part.TunnelNews);
const HostBar = forHosts.component((part) => part.HostBar);
const Traces = forHosts.component((part) => part.Traces);

function trouble(): Phrase | null {
  const { connection } = state;
  const info = server.value;
  if (connection === "reconnecting" || isUnreachable()) {
    const mayHaveMoved = info?.on_tunnel && !info.sharing && connection !== "blocked";
    return mayHaveMoved ? "link.tunnel" : (`link.${connection}` as Phrase);
  }
  if (state.room?.waiting) return `link.${state.room.waiting}`;
  if (state.room?.paused && state.room.outage) return "link.outage";
  // An update can wait until the hand is over.
  return state.updated && state.room?.phase !== "round" ? "link.updated" : null;
}

function Banner() {
  const key = trouble();
  useEffect(() => {
    if (key) announce(t(key));
  }, [key]);
  if (!key) return null;
  return (
    <p class={classes("banner", state.room && key !== "link.updated" && "floating")}>
      {icon("warn")}
      <span>{t(key)}</span>
      {key === "link.updated" && reloadButton()}
    </p>
  );
}

const toggle = (panel: Panel) => () => showPanel(state.panel === panel ? null : panel);

const topBar = reused(
  /**
   * @param sound Null unless something is being played.
   * @param name The player's own.
   * @param title The room's.
   * @param id The player's seat, if any.
   */
  (
    code: string | null,
    leadsHome: boolean,
    poor: boolean,
    sound: boolean | null,
    name: string | null,
    title: string | null,
    id: string,
    character: number,
    colour: number,
  ) => (
    <div class={classes("top", name && "named")}>
      <a class="logo" href={leadsHome ? "#" : undefined} translate={false}>
        <span>race</span>
        <b>24</b>
      </a>
      {portrait({ id, face: [character, colour] })}
      {code && (
        <p class="whereabouts">
          {screenReaderText(t("invite.code"))}
          {roomCode(code)}
          {name && (
            <>
              {screenReaderText(t("join.name"))}
              {person(name)}
            </>
          )}
        </p>
      )}
      {title && (
        <p class="room-title">
          <bdi>{title}</bdi>
        </p>
      )}
      <div class="top-tools">
        {poor && (
          <span class="poor" title={t("link.poor")}>
            {icon("signal")}
            <span>{t("link.poor")}</span>
          </span>
        )}
        {sound !== null && (
          <span class="sound">
            {iconButton(sound ? "sound" : "mute", t(sound ? "sound.off" : "sound.on"), () =>
              prefer({ sound: !sound }),
            )}
          </span>
        )}
        {iconButton("menu", t("menu"), toggle("menu"))}
      </div>
    </div>
  ),
);

function currentTopBar() {
  const { room, poor, route, sitting } = state;
  const sound = room && (isRunning(room) || sitting) ? soundIsOn() : null;
  if (!room || room.traits.private)
    return topBar(null, route.page !== "home", poor, sound, null, null, "", 0, 0);
  // A stray thumb must not take a player out of a room, so its way home is in the menu.
  const seat = ownSeat(room);
  return topBar(
    room.code,
    false,
    poor,
    sound,
    seat.name,
    room.settings.title,
    seat.id,
    ...faceOf(seat),
  );
}

const backButton = (panel: Panel) => (
  <button class="quiet back" onClick={toggle(panel)}>
    {icon("back")}
    {t("back")}
  </button>
);

const controlsOffer = ({ code }: Room) => (
  <p class="second-tab">
    {t("secondTab")}
    <button onClick={() => takeSeat(code)}>{t("secondTab.take")}</button>
  </p>
);

const isRacingHost = (room: Room) => roleScreen(room) === "play" && isRunning(room);

export function App() {
  const { panel, room, prefs } = state;
  const [view, onFelt] = currentScreen(<Banner />);
  const projecting = !panel && room && roleScreen(room) === "projector";
  const hosting = room?.host && !room.traits.private && !projecting;
  const seated = room ? room.you && !room.host : state.ending || isEntering();
  const sharing = seated && keptSharing(state.route.code);
  const deck = dealtBoard.value?.rules.deck ?? room?.settings.deck;
  const ShownPanel = panel && PANELS[panel];
  const knocks = room?.seats.filter(({ knocking }) => knocking) ?? [];
  const look = classes(
    "page",
    onFelt && !panel && "felt",
    hosting && "hosting",
    hosting && isRacingHost(room) && "host-races",
    sharing && "sharing",
    projecting && "projecting",
    !prefs.shortcuts && "no-keys",
    prefs.byValue && "by-value",
  );
  return (
    <div class={look}>
      <header>
        {!projecting && currentTopBar()}{" "}
        {hosting && <HostBar room={room} shown={roleScreen(room)} racing={isRacingHost(room)} />}
        {sharing && (
          <SharerRow
            code={state.route.code}
            room={room}
            ending={state.ending}
            onChange={toggle("share")}
          />
        )}
        {!(isEntering() && isUnreachable()) && <Banner />}
        {projecting && state.secondTab && controlsOffer(room)}
        {room?.host && server.value?.on_tunnel && server.value.sharing && (
          <TunnelNews room={room} />
        )}
        {knocks.length > 0 && <LetIn seats={knocks} />}
        {!projecting && deviceStorage.get("traces", false) && <Traces />}
        <Toast />
      </header>
      <main>
        <CardFaces.Provider value={deck === "starter" ? "dots" : prefs.faces}>
          {panel && ShownPanel && (
            <div class="panel">
              {backButton(panel)}
              <ShownPanel />
            </div>
          )}
          <div class="screen" hidden={Boolean(panel)}>
            {view}
          </div>
        </CardFaces.Provider>
      </main>
    </div>
  );
}
