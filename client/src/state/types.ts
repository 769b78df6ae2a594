// What the screens share.

import type { Board, Faces } from "../board/types.ts";
import type { Settings } from "../net/protocol.ts";
import type { ConnectionStatus, Ending, Refusal } from "../net/types.ts";
import type { Room, Sitting } from "../room/types.ts";
export type Route = { page: string; code: string; rest: string; query: URLSearchParams };

export type HostScreen =
  | "play"
  | "console"
  | "projector"
  | "settings"
  | "players"
  | "cards"
  | "homework"
  | "reports"
  | "term";

/** A shared device on its way to `name`, perhaps straight after somebody's right answer. */
export type Handover = { name: string | null; solved: boolean };

/** A screen that lies over the others. */
export type Panel = "help" | "menu" | "practice" | "progress" | "share" | "face" | "out";

export type Prefs = {
  language: string | null;
  theme: "auto" | "light" | "dark";
  faces: Faces;
  /** Null until chosen: then only hosts and solo players hear anything. */
  sound: boolean | null;
  shortcuts: boolean;
  /** Whether a number key picks the card of that value, and not the one in that position. */
  byValue?: boolean;
  /** Whether a box for an expression takes the place of the operations. */
  typing?: boolean;
  /** The face that was last chosen here. It goes to the next room with the same name. */
  face?: { name: string; look: [number, number] };
  taught: boolean;
  name: string;
  solo: Partial<Settings>;
};

export type State = {
  route: Route;
  prefs: Prefs;
  panel: Panel | null;
  hostScreen: HostScreen;
  /** Whether this tab only projects, because another tab or device has the host's controls. */
  secondTab: boolean;
  connection: ConnectionStatus;
  poor: boolean;
  updated: boolean;
  ending: Ending | null;
  refusal: Refusal | null;
  room: Room | null;
  sitting: Sitting | null;
  handover: Handover | null;
  board: Board | null;
  /** The latest hand of a run that earned points, and when that was. */
  cheer: { round: number; points: number; at: number } | null;
};
