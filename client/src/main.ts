// Starts the page.

// The styles that all others build on come first.
import "./ui/base.css";

import { computed } from "@preact/signals";
import { startDrawing } from "./app/drawing.tsx";
import { guardPresses } from "./app/guard.ts";
import { followHistory } from "./app/history.ts";
import { onKey } from "./app/keys.ts";
import { followAddress } from "./app/routes.ts";
import { loadLanguage } from "./lang/i18n.ts";
import { forPlayers } from "./later/lazy.tsx";
import solo from "./modes/solo.tsx";
import { holdMessagesUntil } from "./net/connection.ts";
import { proveOwnerBy } from "./net/http.ts";
import { reloadWhenPossible } from "./net/reloading.ts";
import { addModes } from "./room/mode.ts";
import { ownerSecret } from "./state/storage.ts";
import { soundIsOn, state } from "./state/store.ts";
import { playCuesWhen } from "./ui/sound.ts";
import { nameTeamsBy } from "./ui/teams.tsx";

const PREFETCH_MS = 700;

proveOwnerBy(ownerSecret);
addModes({ solo });
playCuesWhen(soundIsOn);
const teamNames = computed(() => state.room?.settings.team_names);
nameTeamsBy(() => teamNames.value);

// The way into a room does not wait for the phrases, but whatever the room says does.
const phrases = loadLanguage(state.prefs.language);
holdMessagesUntil(phrases);
followAddress();
addEventListener("hashchange", followAddress);
addEventListener("popstate", followHistory);

phrases.then(() => {
  guardPresses();
  addEventListener("keydown", onKey);
  startDrawing();
  setTimeout(forPlayers.load, PREFETCH_MS);
}, reloadWhenPossible);
