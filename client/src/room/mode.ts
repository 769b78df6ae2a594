// What a mode may show in its own way, and the modes whose files have been fetched.

import { signal } from "@preact/signals";
import type { Finished, Incoming, Leader, Result } from "../net/protocol.ts";
import type { View } from "../ui/parts.tsx";
import type { Room } from "./types.ts";
/**
 * The default export of a file in `modes/`. What a mode does comes from the server, in
 * `room.traits`, and what it shows in `room.mode` and `room.me.mode`. These hooks are its own words
 * and views. Each is optional, and one that is missing, or returns null or undefined, leaves the
 * default. A view of `false` shows nothing.
 */
export type ModeHooks = {
  /** False where points decide nothing, and so are not shown. Default: true. */
  placesByPoints?: boolean;
  /** Default: "Hand 3 of 10". */
  handTitle?(room: Room): string | null;
  /** Who won a hand. `name` is null if it was the viewer. Default: "Ann was first!". */
  winnerLine?(room: Room, name: string | null): string | null;
  /** The heading of a player's result. Default: their own success, or else the winner's line. */
  resultTitle?(room: Room, result: Result): string | null;
  /** How the hand went for this player. Default: by their points. */
  outcome?(room: Room, result: Result): "won" | "scored" | "spared" | "missed" | null;
  /** Default: the champion, or the winning team. */
  finishTitle?(room: Room, finished: Finished): string | null;
  /** On the podium and in the final standings, in place of a leader's points. */
  podiumNote?(room: Room, leader: Leader): string | null;
  /** In a match by minutes. Default: the time that is left. `false` shows nothing. */
  matchClock?(room: Room, leftMs: number): string | false | null;

  /** Whether `afterResult` takes the place of the leaders. Default: in a knockout or a final. */
  hasOwnStandings?(room: Room): boolean;
  /** On the host's button that moves on from a result. Default: "Next hand". */
  nextLabel?(room: Room): string | null;

  /** Beside the target, in a hand. Default: the clock and the score. */
  header?(room: Room): View;
  /** Above the cards. Default: the nearest rivals, if players are ranked. */
  strip?(room: Room): View;
  /** Below the countdown. */
  countdownLine?(room: Room): View;
  /** Below a result's button. */
  afterResult?(room: Room, result: Result): View;
  /** Under the podium, on phones and on the wall. */
  afterPodium?(room: Room, finished: Finished): View;
  /** Why the places are as they are. Default: a word on a tie. */
  whyNote?(finished: Finished): View;
  /** Below the standings. Default: the next match, and the button that starts it. */
  afterMatch?(room: Room): View;
  /** On the projector and the console, below the cards. */
  projectorLine?(room: Room): View;
  /** On the projector and the console, below the scene, for as long as a match runs. */
  scoreboard?(room: Room): View;

  /** A player's whole screen, in any phase. */
  playerScreen?(room: Room): View;
  /** The console's box that says what is happening, while a match runs. */
  consoleStage?(room: Room): View;
  /** The projector's whole scene above its footer, in any phase. */
  projectorScene?(room: Room): View;

  /** On the projector and the console, in place of the podium. */
  ending?(room: Room, isWall: boolean): View;

  /** Effects of the mode's own. It runs after the usual effects. */
  onMessage?(before: Room | null, room: Room, message: Incoming): void;
  /** Runs as the player leaves the room or the page, while a message can still go out. */
  onLeave?(room: Room): void;
};

const modes = signal<Record<string, ModeHooks>>({});

/** @param more By their names on the wire. */
export function addModes(more: Record<string, ModeHooks>) {
  modes.value = { ...modes.value, ...more };
}

/** The hooks of a room's mode. An unknown mode has none. */
export const modeOf = (match: Room | Finished): ModeHooks => modes.value[match.settings.mode] ?? {};
