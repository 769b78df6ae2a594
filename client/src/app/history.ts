// Back closes a panel, and does not leave the game.

import { putBoardAway } from "../room/moves.ts";
import { showHostScreen, showPanel, state } from "../state/store.ts";

let steppingBack = false;

/** Closes what lies over the room's own screen. Null if nothing does. */
function overlayCloser() {
  const { room, board, hostScreen } = state;
  const isAway = room?.host && hostScreen !== "play" && hostScreen !== "console";
  if (isAway) return () => showHostScreen("play");
  const isApart = room && (board?.kind === "replay" || board?.kind === "guided");
  return isApart ? putBoardAway : null;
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
  if (!steppingBack) showPanel(history.state?.panel ?? null);
  steppingBack = false;
  keepPanelInHistory();
}
