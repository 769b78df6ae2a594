// Where the address bar leads, and which screen that shows.
//
//   #CODE                    an invitation, or this tab's seat in that room
//   #CODE/host/TOKEN         the host link
//   #CODE/seat/TOKEN         a player's own link, for another device
//   #CODE/card/LETTERS       a pupil's card, as its QR code has it; the code may be left out
//   #CODE/projector/TOKEN    a read-only projector; #CODE/watch is one without a token
//   #/hand/4-6-7-8,3-3-8-8   solo play of given hands, with any house rules as a query
//   #/sprint?seconds=60      a solo sprint; the length may be left out
//   #/own/SECRET             the link of the server's owner; any other page may follow it
//   #/reopen/CODE            the owner's way back into a class; #/open takes a class's file
//   #/solo, #/computer, #/learn, #/create/class, #/championship, #/solver, #/worksheet, #/help

import { explain, quoteLimits, t } from "../lang/i18n.js";
import { enterPrivatePage, loadModes, PRIVATE_PAGES } from "../modes/registry.js";
import { playSolo, SOLO_PAGES } from "../modes/solo.js";
import { getJson } from "../net/http.js";
import { Home, KeptRooms } from "../pages/home.js";
import { JoinForm } from "../pages/join.js";
import {
  join,
  leaveRoom,
  plainCode,
  resume,
  showRoomAddress,
  standUp,
  takeSeat,
  watch,
} from "../room/entry.js";
import { hasLapsed, noteVisit } from "../room/lapse.js";
import { lazy, loading, withPhrases } from "../room/lazy.js";
import { startGuidedHand } from "../room/moves.js";
import { Countdown, GuidedHand, Race, ReplayedHand } from "../room/play.js";
import { isRunning, revealed } from "../room/view.js";
import { deviceStorage, keptSet, ownerSecret, tabStorage } from "../state/storage.js";
import { modeOf, showHostScreen, state, update } from "../state/store.js";
import { notice, problem } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

/** What may follow a room's code. */
const AFTER_CODE = /^(\/watch|\/(host|seat|projector)\/[\w-]+|\/card\/[A-Z]+)?$/;

/** @param {string} hash @returns {Route} */
function parseRoute(hash) {
  const [path, search] = hash.slice(1).split("?");
  const [first, page = "", rest = ""] = path.split("/");
  const query = new URLSearchParams(search);
  const code = plainCode(first);
  // A page's name is a word, and no code has a vowel.
  const isWhole = first
    ? code && AFTER_CODE.test(path.slice(first.length))
    : /^$|[aeiou]/.test(page);
  if (!isWhole) return { page: "mangled", code: "", rest: hash, query };
  return { page: page || (code ? "room" : "home"), code, rest, query };
}

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [500, 8000];

/** The secret with which the server was last asked about itself. @type {string | null} */
let askedWith = null;

/** Play does not need the answer, but the forms wait for it. @param {string} secret */
async function loadInfo(secret, retryMs = FIRST_RETRY_MS) {
  /** @type {ServerInfo | null} */
  const info = await getJson("api/info").catch(() => null);
  if (secret !== askedWith) return;
  if (!info)
    return void setTimeout(loadInfo, retryMs, secret, Math.min(LAST_RETRY_MS, retryMs * 2));
  quoteLimits(info.limits);
  update({ info });
}

/** Takes the owner's secret out of the address. What the server tells depends on that secret. */
function followOwner() {
  const [, secret, page] = location.hash.match(/^#\/own\/([\w-]*)(\/.*)?/) ?? [];
  if (secret) deviceStorage.set("owner", secret);
  if (secret !== undefined) history.replaceState(null, "", `#${page ?? "/"}`);
  if (askedWith === ownerSecret()) return;
  askedWith = ownerSecret();
  loadInfo(askedWith);
}

/** Goes where the address bar says. */
export function followAddress() {
  followOwner();
  leaveRoom();
  const route = parseRoute(location.hash);
  update({
    route,
    panel: history.state?.panel ?? null,
    ending: null,
    refusal: null,
    handover: null,
  });
  const { page, code, rest } = route;
  noteVisit(code);
  // The address bar may well be on the projector, so no secret stays in it.
  const hideAddress = () => history.replaceState(null, "", "#/");
  if (page === "mangled") hideAddress();
  if (page === "card" && rest) {
    join(code, { card: rest }, () => {
      if (!code) return hideAddress();
      // The door says what is wrong with the card, even if this tab had another seat.
      standUp(code);
      showRoomAddress(code);
    });
  } else if (!code) {
    enterPrivatePage(route);
    if (page === "learn") startGuidedHand();
    if (SOLO_PAGES.includes(page)) playSolo();
  } else if (page === "projector" || page === "watch") {
    watch(code, rest || undefined);
  } else {
    if (page !== "room") showRoomAddress(code);
    else if (hasLapsed(code)) standUp(code);
    const token = rest || tabStorage.get(`seat.${code}`, "");
    if (token) resume(code, token);
  }
}

let steppingBack = false;

/** Closes what lies over the room's own screen. Null if nothing does. */
function overlayCloser() {
  const { room, board, hostScreen } = state;
  if (room?.host && hostScreen === "projector") return () => showHostScreen("console");
  const isApart = room && (board?.kind === "replay" || board?.kind === "guided");
  return isApart ? () => update({ board: null }) : null;
}

/** A panel or an overlay is a step in the history, so that Back closes it and stays in the game. */
export function keepPanelInHistory() {
  const { panel } = state;
  const needsStep = Boolean(panel || overlayCloser());
  if (steppingBack) return;
  if (history.state && !needsStep) {
    steppingBack = true;
    history.back();
  } else if (needsStep && !history.state) history.pushState({ panel }, "");
  else if (needsStep && history.state.panel !== panel) history.replaceState({ panel }, "");
}

export function followHistory() {
  // After a step of the page's own, the panel is as it should be, even if it has been opened again.
  if (!steppingBack && !history.state && !state.panel) overlayCloser()?.();
  update(steppingBack ? {} : { panel: history.state?.panel ?? null });
  steppingBack = false;
}

/** A form needs the server's defaults and limits. @param {Function} Screen */
const afterInfo = (Screen) => (/** @type {object} */ props) =>
  state.info ? html`<${Screen} ...${props} />` : loading();

/** @type {Promise<unknown> | undefined} */
let modesLoaded;

/**
 * A screen of a room waits for the modes, whose words and pieces it shows.
 * @template Module
 * @param {Promise<Module>} module
 */
async function withModes(module) {
  modesLoaded ??= loadModes();
  return (await Promise.all([module, modesLoaded]))[0];
}

const Lobby = lazy(async () => (await playerScreens())[0].Lobby);
const RoundResult = lazy(async () => (await playerScreens())[1].RoundResult);
const Standings = lazy(async () => (await playerScreens())[2].Standings);

/** Fetched together, so that whoever has seen the lobby can play a match with no more downloads. */
const playerScreens = () =>
  withModes(
    Promise.all([
      withPhrases(import("../room/lobby.js"), "sets"),
      import("../room/result.js"),
      import("../room/standings.js"),
      import("../room/unattended.js"),
    ]),
  );

/** Every player will need these, though not for the first screen. */
export function prefetchRoomScreens() {
  for (const each of [Lobby, RoundResult, Standings]) each.prefetch();
}

const FORMS = "ui/forms";

const SetScreen = lazy(
  async () => (await withModes(withPhrases(import("../room/sets/screen.js"), "sets"))).SetScreen,
  "modes/sprint/sprint",
  "room/sets/sets",
);
const SetReminder = lazy(
  async () => (await withPhrases(import("../room/sets/list.js"), "sets")).SetReminder,
  "room/sets/sets",
);
const cardScreens = () => withPhrases(import("../room/card.js"), "sets");
const DeadCard = lazy(async () => (await cardScreens()).DeadCard);
const WaitingWatcher = lazy(async () => (await cardScreens()).WaitingWatcher);
const unsureAddress = () => withPhrases(import("../pages/unsure-address.js"), "sets");
const RefusedCard = lazy(async () => (await unsureAddress()).RefusedCard);
const Mirrored = lazy(async () => (await import("../room/discreet.js")).Mirrored);

const sharingRow = () => withPhrases(import("../room/sharing/row.js"), "sets");
export const SharerRow = lazy(async () => (await sharingRow()).SharerRow, "room/sharing/sharing");
const Handover = lazy(async () => (await sharingRow()).Handover, "room/sharing/sharing");

export const PANELS = {
  help: lazy(async () => (await import("../pages/help.js")).Help, FORMS, "pages/help"),
  prefs: lazy(
    async () => (await withPhrases(import("../pages/preferences.js"), "party")).Preferences,
    FORMS,
    "pages/preferences",
  ),
  progress: lazy(
    async () => (await withPhrases(import("../room/progress/own.js"), "term")).OwnProgress,
    "room/progress/progress",
  ),
  share: lazy(
    async () => (await withPhrases(import("../room/sharing/panel.js"), "sets")).SharePanel,
    FORMS,
    "room/sharing/sharing",
  ),
  out: lazy(async () => (await withPhrases(import("../room/sign-out.js"), "sets")).SignOut),
  face: lazy(
    async () => (await withPhrases(import("../room/face-picker.js"), "party")).FacePicker,
    "room/face-picker",
  ),
  practice: afterInfo(lazy(async () => (await import("../pages/practice.js")).Practice, FORMS)),
};
/** @type {Record<string, Function>} */
const PAGES = {
  help: PANELS.help,
  mangled: lazy(async () => (await unsureAddress()).MangledAddress),
  create: afterInfo(
    lazy(async () => {
      const { Create } = await withPhrases(import("../host/create.js"), "wall", "stage");
      const played = (/** @type {KeptSeat} */ seat) => seat.host && seat.name;
      return () => html`<${Create} ownRooms=${html`<${KeptRooms} only=${played} />`} />`;
    }, FORMS),
  ),
  championship: afterInfo(
    lazy(
      async () => (await withPhrases(import("../host/championship.js"), "wall")).Championship,
      FORMS,
    ),
  ),
  open: afterInfo(
    lazy(async () => (await withPhrases(import("../host/open-class.js"), "wall")).OpenClass, FORMS),
  ),
  reopen: lazy(async () => (await withPhrases(import("../host/reopen.js"), "wall")).Reopen),
  solver: afterInfo(lazy(async () => (await import("../pages/solver.js")).Solver, FORMS)),
  worksheet: afterInfo(
    lazy(async () => (await import("../pages/worksheet.js")).Worksheet, FORMS, "pages/worksheet"),
  ),
};
const HOST_SCREENS = {
  console: lazy(
    async () => (await withModes(withPhrases(import("../host/console.js"), "wall"))).Console,
    FORMS,
    "host/console",
  ),
  settings: afterInfo(
    lazy(
      async () =>
        (await withPhrases(import("../host/settings.js"), "wall", "stage")).SettingsScreen,
      FORMS,
    ),
  ),
  reports: lazy(
    async () => (await withPhrases(import("../host/history.js"), "term")).Reports,
    FORMS,
    "host/report",
  ),
  term: afterInfo(
    lazy(
      async () => (await withPhrases(import("../host/term/term.js"), "wall", "term")).Term,
      FORMS,
      "room/progress/progress",
      "host/term/term",
    ),
  ),
  projector: lazy(
    async () =>
      (
        await withModes(
          withPhrases(import("../host/projector.js"), "wall", "show", "stage", "party"),
        )
      ).Projector,
    "host/projector",
  ),
};
export const LazyHostBar = lazy(
  async () => (await import("../host/controls.js")).HostBar,
  "host/controls",
);

const homeLink = () => html`<a class="button" href="#">${t("home")}</a>`;

/** @param {Refusal} refusal */
function refused(refusal) {
  const otherRules =
    SOLO_PAGES.includes(state.route.page) &&
    html`<button class="primary" onClick=${() => update({ panel: "practice" })}>${t("solo.chooseRules")}</button>`;
  return notice(
    t("link.refused"),
    html`${problem(explain(refusal))}<div class="row centred">${otherRules}${homeLink()}</div>`,
  );
}

/** @param {View} banner */
function connecting(banner) {
  const { refusal, route } = state;
  if (refusal?.code === "host_away") return html`<${WaitingWatcher} code=${route.code} />`;
  if (refusal && route.page === "card") return html`<${RefusedCard} refusal=${refusal} />`;
  if (refusal) return refused(refusal);
  if (isUnreachable()) return notice(t("link.none"), banner);
  if (state.handover) return html`<${Handover} ...${state.handover} />`;
  return notice(t("link.connecting"), html`<p class="pulse" />`);
}

/** Whether the address leads straight into a room, with no form on the way. */
export function isEntering() {
  const { route, room, ending } = state;
  if (room || ending) return false;
  if (route.page === "room") return Boolean(tabStorage.get(`seat.${route.code}`, ""));
  if (route.page === "card") return Boolean(route.rest);
  if (PRIVATE_PAGES.has(route.page)) return true;
  return Boolean(route.code) || SOLO_PAGES.includes(route.page);
}

export const isUnreachable = () => state.connection === "blocked" || state.connection === "offline";

/** @param {Ending} ending */
function ended(ending) {
  if (ending === "card") return html`<${DeadCard} />`;
  const again = !["banned", "cut"].includes(ending) && (ending !== "gone" || !state.route.code);
  const label = { replaced: t("ending.resume"), removed: t("ending.rejoin") }[String(ending)];
  const { code } = state.route;
  const retry = ending === "replaced" && code ? () => takeSeat(code) : followAddress;
  return notice(
    t(`ending.${ending}`),
    html`<p>${t(`ending.${ending}.text`)}</p>
      <div class="row centred">
        ${again && html`<button class="primary" onClick=${retry}>${label ?? t("retry")}</button>`}
        ${homeLink()}
      </div>`,
  );
}

/** @param {Room} room @returns {HostScreen} */
export function roleScreen({ host, you }) {
  if (!host) return you ? "play" : "projector";
  return state.hostScreen === "play" && !you ? "console" : state.hostScreen;
}

/** @param {Room} room */
function roomScreen(room) {
  // Somebody who arrives in mid-hand needs the mode now, and the result soon.
  if (!room.traits.private || room.traits.own_pace) prefetchRoomScreens();
  const shown = roleScreen(room);
  if (shown !== "play") return html`<${HOST_SCREENS[shown]} room=${room} />`;
  if (room.host && room.is_class) return html`<${Mirrored} room=${room} draw=${playScreen} />`;
  return playScreen(room);
}

/** @param {Room} room */
function playScreen(room) {
  const { board } = state;
  const { phase } = room;
  if (room.you && keptSet(room.code)) return html`<${SetScreen} room=${room} />`;
  if (phase === "finished" && board?.kind === "replay") {
    return html`<${ReplayedHand} board=${board} />`;
  }
  if (!isRunning(room) && board?.kind === "guided") return html`<${GuidedHand} board=${board} />`;
  return modeOf(room).playerScreen?.(room) ?? phaseScreen(room, board);
}

/** @param {Room} room @param {Board | null} board */
function phaseScreen(room, board) {
  const { phase, finished } = room;
  const result = revealed(room);
  if (phase === "lobby" && !room.traits.private) return html`<${Lobby} room=${room} />`;
  if (phase === "round" && board && "round" in board && board.round === room.round) {
    return html`<${Race} room=${room} board=${board} />`;
  }
  if (result) {
    return html`<${RoundResult} key=${result.round} room=${room} result=${result} />`;
  }
  if (phase === "finished" && finished) {
    return html`<${Standings} room=${room} finished=${finished} />
      ${room.sets.length > 0 && html`<${SetReminder} room=${room} />`}`;
  }
  return html`<${Countdown} room=${room} />`;
}

/**
 * @param {View} banner What is wrong with the connection, for a screen with nothing else to say.
 * @returns {[view: View, onFelt: boolean]}
 */
export function currentScreen(banner) {
  const { ending, room, board, route } = state;
  if (ending) return [ended(ending), true];
  if (room) return [roomScreen(room), ["play", "projector"].includes(roleScreen(room))];
  if (board) return [html`<${GuidedHand} board=${board} />`, true];
  if (isEntering()) return [connecting(banner), true];
  if (route.code) return [html`<${JoinForm} key=${route.code} code=${route.code} />`, true];
  const Page = Object.keys(PAGES).includes(route.page) ? PAGES[route.page] : Home;
  return [html`<${Page} />`, false];
}
