// What the page keeps.

type View = import("preact").ComponentChildren;
type Phrase = keyof typeof import("../race24_client/static/lang/en.js").default;
type Language = Record<Phrase, string | Partial<Record<Intl.LDMLPluralRule, string>>>;
type FieldEvent = Event & { currentTarget: HTMLInputElement };

type Fraction = { n: bigint; d: bigint };
type Step = { first: Fraction; op: Op; second: Fraction; value: Fraction };
/** A position of the hand. Once its card has folded `into` another, it is empty. */
type Slot = { value: Fraction; madeBy: Step | null; into: number | null };

type Board = {
  /** Null for the guided hand and for missed hands, which are played without the server. */
  round: number | null;
  /** The missed hands still to replay, this one first. */
  missed: { cards: number[]; solution: string }[];
  cards: number[];
  rules: Pick<Rules, "target" | "ops" | "whole">;
  merges: Merge[];
  picked: number | null;
  /** Whether the picked card is the last merge's result, which the player did not pick. */
  carried: boolean;
  op: Op | null;
  hint: Merge | null;
  /** The merges that led to a dead end, while the board is still in it. */
  deadEnd: Merge[] | null;
  notice: { text: string; tone: Tone } | null;
  confirming: boolean;
};
type Tone = "plain" | "good" | "bad" | "hint";

type Room = RoomState & {
  code: string;
  you: string | null;
  token: string | null;
  host: boolean;
  projector: string | null;
  me: Me | null;
  mine: Mine;
  /** When the phase's and the match's durations were received, by `performance.now()`. */
  phaseStamp: number;
  stateStamp: number;
  deal: Deal | null;
  result: Result | null;
  finished: Finished | null;
  crowd: Crowd;
  seats: Seat[];
  bans: number;
  ways: Ways | null;
  recap: Recap | null;
};

type Route = { page: string; code: string; rest: string; query: URLSearchParams };
type LinkStatus = "idle" | "connecting" | "open" | "reconnecting" | "offline" | "blocked";
type Ending = "replaced" | "removed" | "banned" | "gone" | "racing";
type HostTab = "play" | "console" | "projector" | "settings" | "reports";
type KeptSeat = { room: string; token: string; name: string | null; host: boolean; at: number };
type GradeStats = { solved: number; best: number; recent: number[] };
type SoloStats = { streak: number; bestStreak: number; grades: Partial<Record<Grade, GradeStats>> };
type Prefs = {
  language: string | null;
  theme: "auto" | "light" | "dark";
  faces: "numerals" | "playing";
  /** Null until chosen: then only hosts and solo players hear anything. */
  sound: boolean | null;
  shortcuts: boolean;
  taught: boolean;
  name: string;
  solo: Partial<Settings>;
};
type State = {
  route: Route;
  prefs: Prefs;
  info: ServerInfo | null;
  /** Which of the server's addresses the invitation uses, if the host picked one. */
  address: string | null;
  panel: "help" | "prefs" | "practice" | null;
  tab: HostTab;
  link: LinkStatus;
  poor: boolean;
  waiting: Messages["waiting"]["cause"];
  updated: boolean;
  ending: Ending | null;
  refusal: Refusal | null;
  toast: string | null;
  room: Room | null;
  board: Board | null;
};
