// The keyboard, at the page's own board.

import { boardKey, KEYS } from "../board/keys.ts";
import { KEY_ACTIONS } from "../room/commands.ts";
import { showHostScreen, showPanel, state } from "../state/store.ts";
import { roleScreen } from "./screens.tsx";

export function onKey(event: KeyboardEvent) {
  if (event.key === "Escape" && state.panel && !event.isComposing) return showPanel(null);
  const name = boardKey(event, state.prefs.shortcuts);
  if (!name || state.panel || !(state.board || state.room)) return;
  const leavesProjector = name === "escape" && state.room?.host && state.hostScreen === "projector";
  if (leavesProjector) return showHostScreen("console");
  const atBoard = !state.room?.host || roleScreen(state.room) === "play";
  if (!atBoard && !(name === "n" && ["play", "console", "projector"].includes(state.hostScreen)))
    return;
  event.preventDefault();
  if (!event.repeat) KEYS[name](KEY_ACTIONS);
}
