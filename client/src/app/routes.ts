// Where the address bar leads.
//
//   #CODE                    an invitation, or this tab's seat in that room
//   #CODE/host/TOKEN         the host link
//   #CODE/seat/TOKEN         a player's own link, for another device
//   #CODE/card/LETTERS       a pupil's card, as its QR code has it; the code may be left out
//   #CODE/projector/TOKEN    a read-only projector; #CODE/watch is one without a token
//   #/hand/4-6-7-8,3-3-8-8   solo play of given hands, with any house rules as a query
//   #/result/…               how a challenge ended, from the reply of whoever took it
//   #/sprint?seconds=60      a solo sprint; without a length, the choice of one
//   #/lessons, #/lessons/sum the path of lessons, and one of them
//   #/own/SECRET             the link of the server's owner; any other page may follow it
//   #/reopen/CODE            the owner's way back into a class; #/open takes a class's file
//   #/solo, #/computer, #/learn, #/create/class, #/championship, #/solver, #/worksheet, #/help

import { forPlayers } from "../later/lazy.tsx";
import { reloadWhenPossible } from "../net/reloading.ts";
import {
  join,
  leaveRoom,
  plainCode,
  resume,
  showRoomAddress,
  standUp,
  watch,
} from "../room/entry.ts";
import { hasLapsed, noteVisit } from "../room/lapse.ts";
import { startGuidedHand } from "../room/moves.ts";
import { COMPUTER_PAGE, leadsToSolo, playSolo } from "../solo/start.ts";
import { learnOfServer } from "../state/server.ts";
import { deviceStorage, tabStorage } from "../state/storage.ts";
import { state, update } from "../state/store.ts";
import type { Route } from "../state/types.ts";

/** What may follow a room's code. */
const AFTER_CODE = /^(\/watch|\/(host|seat|projector)\/[\w-]+|\/card\/[A-Z]+)?$/;

function parseRoute(hash: string): Route {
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

/** Takes the owner's secret out of the address. What the server tells depends on that secret. */
function followOwner() {
  const [, secret, page] = location.hash.match(/^#\/own\/([\w-]*)(\/.*)?/) ?? [];
  if (secret) deviceStorage.set("owner", secret);
  if (secret !== undefined) history.replaceState(null, "", `#${page ?? "/"}`);
  learnOfServer();
}

/** The race with the computer is started by its mode, which has to be there first. */
async function enterOnceLoaded(route: Route) {
  const part = await forPlayers.load().catch(() => null);
  if (state.route !== route) return;
  if (part) return part.raceComputer();
  update({ refusal: { code: "offline" } });
  reloadWhenPossible();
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
    if (page === COMPUTER_PAGE) enterOnceLoaded(route);
    if (page === "learn") startGuidedHand();
    if (leadsToSolo(route)) playSolo();
  } else if (page === "projector" || page === "watch") {
    watch(code, rest || undefined);
  } else {
    if (page !== "room") showRoomAddress(code);
    else if (hasLapsed(code)) standUp(code);
    const token = rest || tabStorage.get(`seat.${code}`, "");
    if (token) resume(code, token);
  }
}
