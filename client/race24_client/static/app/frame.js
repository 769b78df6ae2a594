// The frame around every screen: the top bar, the banner, toasts and panels.

import { t } from "../lang/i18n.js";
import { takeSeat } from "../room/entry.js";
import { lazy } from "../room/lazy.js";
import { isPupil, isRunning } from "../room/view.js";
import { deviceStorage, keptSharing } from "../state/storage.js";
import { prefer, soundIsOn, state, update } from "../state/store.js";
import { announce, Toast } from "../ui/feedback.js";
import {
  classes,
  faceOf,
  icon,
  iconButton,
  ownSeat,
  person,
  portrait,
  reloadButton,
  roomCode,
  screenReaderText,
} from "../ui/parts.js";
import { reused } from "../ui/redraw.js";
import { html, useEffect } from "../vendor/preact.js";
import {
  currentScreen,
  isEntering,
  isUnreachable,
  LazyHostBar,
  PANELS,
  roleScreen,
  SharerRow,
} from "./router.js";

const LetIn = lazy(async () => (await import("../room/circle/knock.js")).LetIn);
const Traces = lazy(async () => (await import("../host/traces.js")).Traces);
const TunnelNews = lazy(async () => (await import("../room/circle/online.js")).TunnelNews);

/** @returns {Phrase | null} */
function trouble() {
  const { connection, info } = state;
  if (connection === "reconnecting" || isUnreachable()) {
    const mayHaveMoved = info?.on_tunnel && !info.sharing && connection !== "blocked";
    return mayHaveMoved ? "link.tunnel" : /** @type {Phrase} */ (`link.${connection}`);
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
  return html`<p class=${classes("banner", state.room && key !== "link.updated" && "floating")}>
    ${icon("warn")}<span>${t(key)}</span>${key === "link.updated" && reloadButton()}
  </p>`;
}

/** @param {State["panel"]} panel */
const toggle = (panel) => () => update({ panel: state.panel === panel ? null : panel });

const topBar = reused(
  /**
   * @param {string | null} code @param {boolean} racing @param {boolean} poor
   * @param {boolean | null} sound Null outside a room. @param {string | null} name The player's own.
   * @param {string | null} title The room's. @param {string} id The player's seat, if any.
   * @param {number} character @param {number} colour @param {boolean} pupil
   */
  (
    code,
    racing,
    poor,
    sound,
    name,
    title,
    id,
    character,
    colour,
    pupil,
  ) => html`<div class=${classes("top", name && "named", pupil && "pupil")}>
    <a class="logo" href=${racing ? null : "#"} translate="no"><span>race</span><b>24</b></a>
    ${portrait({ id, face: [character, colour] })}
    ${
      code &&
      html`<p class="whereabouts">
        ${screenReaderText(t("invite.code"))}${roomCode(code)}
        ${name && html`${screenReaderText(t("join.name"))}${person(name)}`}
      </p>`
    }
    ${title && html`<p class="room-title"><bdi>${title}</bdi></p>`}
    <div class="top-tools">
      ${
        poor &&
        html`<span class="poor" title=${t("link.poor")}>${icon("signal")}<span>${t("link.poor")}</span></span>`
      }
      ${
        sound !== null &&
        html`<span class="sound">${iconButton(sound ? "sound" : "mute", t(sound ? "sound.off" : "sound.on"), () => prefer({ sound: !sound }))}</span>`
      }
      ${iconButton("help", t("help.title"), toggle("help"))}
      ${iconButton("sliders", t("prefs.title"), toggle("prefs"))}
      ${pupil && iconButton("exit", t("out.title"), toggle("out"))}
    </div>
  </div>`,
);

function currentTopBar() {
  const { room, poor } = state;
  if (!room || room.traits.private)
    return topBar(null, false, poor, room && soundIsOn(), null, null, "", 0, 0, false);
  // A stray thumb must not take a player out of a race.
  const racing = Boolean(room.you) && isRunning(room) && !state.sitting;
  const { code, settings } = room;
  const seat = ownSeat(room);
  return topBar(
    code,
    racing,
    poor,
    soundIsOn(),
    seat.name,
    settings.title,
    seat.id,
    ...faceOf(seat),
    isPupil(room),
  );
}

/** @param {State["panel"]} panel */
const backButton = (panel) =>
  html`<button class="quiet back" onClick=${toggle(panel)}>${icon("back")}${t("back")}</button>`;

/** @param {Room} room */
const controlsOffer = ({ code }) =>
  html`<p class="second-tab">
    ${t("secondTab")}<button onClick=${() => takeSeat(code)}>${t("secondTab.take")}</button>
  </p>`;

/** @param {Room} room */
const isRacingHost = (room) => roleScreen(room) === "play" && isRunning(room);

export function App() {
  const { panel, room, prefs } = state;
  const [view, onFelt] = currentScreen(html`<${Banner} />`);
  const projecting = !panel && room && roleScreen(room) === "projector";
  const hosting = room?.host && !room.traits.private && !projecting;
  const seated = room ? room.you && !room.host : state.ending || isEntering();
  const sharing = seated && keptSharing(state.route.code);
  const knocks = room?.seats.filter(({ knocking }) => knocking) ?? [];
  const look = classes(
    "page",
    onFelt && !panel && "felt",
    hosting && "hosting",
    hosting && isRacingHost(room) && "host-races",
    sharing && "sharing",
    !prefs.shortcuts && "no-keys",
  );
  return html`<div class=${look}>
    <header>
      ${!projecting && currentTopBar()} ${hosting && html`<${LazyHostBar} room=${room} shown=${roleScreen(room)} racing=${isRacingHost(room)} />`}
      ${sharing && html`<${SharerRow} code=${state.route.code} />`}
      ${!(isEntering() && isUnreachable()) && html`<${Banner} />`}
      ${projecting && state.secondTab && controlsOffer(room)}
      ${room?.host && state.info?.on_tunnel && state.info.sharing && html`<${TunnelNews} room=${room} />`}
      ${knocks.length > 0 && html`<${LetIn} seats=${knocks} />`}
      ${!projecting && deviceStorage.get("traces", false) && html`<${Traces} />`}
      <${Toast} />
    </header>
    <main>
      ${panel && html`<div class="panel">${backButton(panel)}<${PANELS[panel]} /></div>`}
      <div class="screen" hidden=${Boolean(panel)}>${view}</div>
    </main>
  </div>`;
}
