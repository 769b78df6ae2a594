// The frame of every screen, and the choice of which screen to show.

import { announce, soundIsOn } from "../feedback.js";
import { followAddress } from "../game/entry.js";
import { explain, t } from "../i18n.js";
import { isSolo, prefer, state, update } from "../state.js";
import { tab } from "../storage.js";
import { html, useEffect } from "../vendor/preact.js";
import { Countdown, Lesson, MissedHand, Race } from "./board.js";
import { Door, Home } from "./home.js";
import {
  classes,
  icon,
  iconButton,
  notice,
  problem,
  reloadButton,
  roomCode,
  unseen,
} from "./parts.js";
import { reused } from "./reuse.js";

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} name */
function loadStyle(name) {
  const href = new URL(`../css/${name}.css`, import.meta.url).href;
  const loading =
    styles.get(name) ??
    new Promise((onload, onerror) => {
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  styles.set(name, loading);
  return loading;
}

/**
 * A component that is fetched, with its style sheets, when it is first drawn or prefetched.
 * @param {() => Promise<Function>} load @param {string[]} sheets
 */
function lazy(load, ...sheets) {
  /** @type {Function | null} */
  let Loaded = null;
  let [started, failed] = [false, false];
  const prefetch = () => {
    if (started) return;
    started = true;
    Promise.all([load(), ...["results", ...sheets].map(loadStyle)])
      .then(([component]) => (Loaded = component))
      .catch(() => (failed = true))
      .then(() => update());
  };
  const Lazy = (/** @type {object} */ props) => {
    prefetch();
    if (Loaded) return html`<${Loaded} ...${props} />`;
    if (!failed) return html`<p class="loading pulse">${t("load.waiting")}</p>`;
    return html`<div class="narrow">${problem(t("load.failed"))}${reloadButton()}</div>`;
  };
  return Object.assign(Lazy, { prefetch });
}

/** Fetched together, so that whoever has seen the lobby can play a match with no more downloads. */
const roomScreens = () => Promise.all([import("./lobby.js"), import("./result.js")]);
const Lobby = lazy(async () => (await roomScreens())[0].Lobby);
const Reveal = lazy(async () => (await roomScreens())[1].Reveal);
const Standings = lazy(async () => (await roomScreens())[1].Standings);

/** Every player will need these, though not for the first screen. */
export function prefetchRoomScreens() {
  for (const each of [Lobby, Reveal, Standings]) each.prefetch();
}

const PANELS = {
  help: lazy(async () => (await import("../pages/help.js")).Help, "forms"),
  prefs: lazy(async () => (await import("../pages/prefs.js")).Preferences, "forms"),
  practice: lazy(async () => (await import("../pages/practice.js")).Practice, "forms"),
};
/** @type {Record<string, Function>} */
const PAGES = {
  help: PANELS.help,
  create: lazy(async () => (await import("../host/create.js")).Create, "forms"),
  solver: lazy(async () => (await import("../pages/solver.js")).Solver, "forms"),
  worksheet: lazy(async () => (await import("../pages/sheet.js")).Worksheet, "forms", "reports"),
};
const HOST_SCREENS = {
  console: lazy(async () => (await import("../host/console.js")).Console, "forms", "console"),
  settings: lazy(async () => (await import("../host/setup.js")).Setup, "forms", "console"),
  reports: lazy(async () => (await import("../host/history.js")).Reports, "forms", "reports"),
  projector: lazy(async () => (await import("../host/projector.js")).Projector, "projector"),
};
const HostBar = lazy(async () => (await import("../host/controls.js")).HostBar, "console");

const homeLink = () => html`<a class="button" href="#">${t("home")}</a>`;

function connecting() {
  const { refusal } = state;
  if (refusal) return notice(t("link.refused"), html`${problem(explain(refusal))}${homeLink()}`);
  if (isStuck()) return notice(t("link.none"), html`<${Banner} />`);
  return notice(t("link.connecting"), html`<p class="pulse" />`);
}

/** Whether the address leads straight into a room, with no form on the way. */
function isEntering() {
  const { route, room, ending } = state;
  if (room || ending) return false;
  if (route.page === "room") return Boolean(tab.get(`seat.${route.code}`, ""));
  return Boolean(route.code) || route.page === "solo" || route.page === "hand";
}

const isStuck = () => state.link === "blocked" || state.link === "offline";

/** @param {Ending} ending */
function ended(ending) {
  const again = ending !== "banned" && (ending !== "gone" || !state.route.code);
  const label = { replaced: t("ending.resume"), removed: t("ending.rejoin") }[String(ending)];
  return notice(
    t(`ending.${ending}`),
    html`<p>${t(`ending.${ending}.text`)}</p>
      <div class="row centred">
        ${again && html`<button class="primary" onClick=${followAddress}>${label ?? t("retry")}</button>`}
        ${homeLink()}
      </div>`,
  );
}

/** @param {Room} room @returns {HostTab} */
function tabOf({ host, you }) {
  if (!host) return you ? "play" : "projector";
  return state.tab === "play" && !you ? "console" : state.tab;
}

/** @param {Room} room */
function roomScreen(room) {
  const { board } = state;
  const { phase, result, finished } = room;
  const shown = tabOf(room);
  if (shown !== "play") return html`<${HOST_SCREENS[shown]} room=${room} />`;
  if (phase === "finished" && board?.missed.length) return html`<${MissedHand} board=${board} />`;
  if (phase === "lobby" && board) return html`<${Lesson} board=${board} />`;
  if (phase === "lobby" && !isSolo()) return html`<${Lobby} room=${room} />`;
  if (phase === "round" && board?.round === room.round) {
    return html`<${Race} room=${room} board=${board} />`;
  }
  if (phase === "reveal" && result) {
    return html`<${Reveal} key=${result.round} room=${room} result=${result} />`;
  }
  if (phase === "finished" && finished) {
    return html`<${Standings} room=${room} finished=${finished} />`;
  }
  return html`<${Countdown} room=${room} />`;
}

/** @returns {[view: View, onFelt: boolean]} */
function screen() {
  const { ending, room, board, route } = state;
  if (ending) return [ended(ending), true];
  if (room) return [roomScreen(room), ["play", "projector"].includes(tabOf(room))];
  if (board) return [html`<${Lesson} board=${board} />`, true];
  if (isEntering()) return [connecting(), true];
  if (route.code) return [html`<${Door} key=${route.code} code=${route.code} />`, true];
  const Page = Object.keys(PAGES).includes(route.page) ? PAGES[route.page] : Home;
  return [html`<${Page} />`, false];
}

/** @returns {Phrase | null} */
function trouble() {
  if (state.link === "reconnecting" || isStuck())
    return /** @type {Phrase} */ (`link.${state.link}`);
  if (state.waiting) return `link.${state.waiting}`;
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
   * @param {boolean | null} sound Null outside a room.
   */
  (code, racing, poor, sound) => html`<div class="top">
    <a class="logo" href=${racing ? null : "#"} translate="no">race<b>24</b></a>
    ${code && html`<p>${unseen(t("invite.code"))}${roomCode(code)}</p>`}
    <div class="top-tools">
      ${
        poor &&
        html`<span class="poor" title=${t("link.poor")}>${icon("signal")}<span>${t("link.poor")}</span></span>`
      }
      ${
        sound !== null &&
        iconButton(sound ? "sound" : "mute", t(sound ? "sound.off" : "sound.on"), () =>
          prefer({ sound: !sound }),
        )
      }
      ${iconButton("help", t("help.title"), toggle("help"))}
      ${iconButton("sliders", t("prefs.title"), toggle("prefs"))}
    </div>
  </div>`,
);

function currentTopBar() {
  const { room, poor } = state;
  if (!room || isSolo()) return topBar(null, false, poor, room && soundIsOn());
  // A stray thumb must not take a player out of a race.
  const racing = Boolean(room.you) && !["lobby", "finished"].includes(room.phase);
  return topBar(room.code, racing, poor, soundIsOn());
}

/** @param {State["panel"]} panel */
const backButton = (panel) =>
  html`<button class="quiet back" onClick=${toggle(panel)}>${icon("back")}${t("back")}</button>`;

export function App() {
  const { panel, room, prefs, toast } = state;
  const [view, onFelt] = screen();
  const projecting = !panel && room && tabOf(room) === "projector";
  const hosting = room?.host && !isSolo() && !projecting;
  const look = classes(
    "page",
    onFelt && !panel && "felt",
    hosting && "hosting",
    !prefs.shortcuts && "no-keys",
  );
  return html`<div class=${look}>
    <header>
      ${!projecting && currentTopBar()} ${hosting && html`<${HostBar} room=${room} shown=${tabOf(room)} />`}
      ${!(isEntering() && isStuck()) && html`<${Banner} />`}
      ${toast && html`<p class="toast" key=${toast}>${toast}</p>`}
    </header>
    <main>
      ${panel && html`<div class="panel">${backButton(panel)}<${PANELS[panel]} /></div>`}
      <div class="screen" hidden=${Boolean(panel)}>${view}</div>
    </main>
  </div>`;
}
