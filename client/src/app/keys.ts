// The keyboard, at the page's own board.

import { boardKey, KEYS } from "../board/keys.ts";
import { BOARD_ACTIONS } from "../room/commands.ts";
import { showHostScreen, showPanel, state } from "../state/store.ts";

export function onKey(event: KeyboardEvent) {
  if (event.key === "Escape" && state.panel && !event.isComposing) return showPanel(null);
  const name = boardKey(event, state.prefs.shortcuts);
  if (!name || state.panel || !(state.board || state.room)) return;
  const leavesProjector = name === "escape" && state.room?.host && state.hostScreen === "projector";
  if (leavesProjector) return showHostScreen("console");
  const atBoard = !state.room?.host || state.hostScreen === "play";
  if (!atBoard && !(name === "n" && ["console", "projector"].includes(state.hostScreen))) return;
  event.preventDefault();
  if (!event.repeat) KEYS[name](BOARD_ACTIONS);
}
