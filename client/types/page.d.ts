// What the page keeps.

type View = import("preact").ComponentChildren;
type Phrase = keyof (typeof import("../race24_client/static/lang/en.js").default &
  typeof import("../race24_client/static/lang/more/en.js").default &
  typeof import("../race24_client/static/lang/party/en.js").default &
  typeof import("../race24_client/static/lang/show/en.js").default &
  typeof import("../race24_client/static/lang/stage/en.js").default &
  typeof import("../race24_client/static/lang/sets/en.js").default &
  typeof import("../race24_client/static/lang/term/en.js").default &
  typeof import("../race24_client/static/lang/wall/en.js").default);
/** Some phrases in one language. A test holds each language to the English ones. */
type Language = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;
type FieldEvent = Event & { currentTarget: HTMLInputElement };

type Rules = Pick<Settings, "target" | "cards" | "max_value" | "ops" | "whole">;
type LiveSetting =
  "locked" | "generated_names" | "hide_ranking" | "all_places" | "reactions" | "daily" | "offered";
type NumericSetting = {
  [Key in keyof Settings]: Settings[Key] extends number | null ? Key : never;
}[keyof Settings];
/** Settings in a form: `own_hands` counts those on the server, and `hands` would replace them. */
type SettingsDraft = Omit<Settings, "hands"> & { hands?: Settings["hands"]; own_hands?: number };
/** A refusal by the server, or one that the page makes up, such as `offline`. */
type Refusal = Pick<Refused, "code"> & Partial<Refused>;

/** A message that asks to come into a room. */
type Greeting = Extract<Outgoing, { type: "create" | "join" | "resume" | "watch" }>;
/** A message with no answer of its own, which the server confirms with `done`. */
type Command = Exclude<
  Outgoing,
  | Greeting
  | { type: "submit" | "progress" | "hint" | "sit_out" | "ways" | "recap" | "ping" | "read_hands" }
  | { type: "another_way" | "everybody" | "reissue" | "read_names" }
>;
type CommandReply =
  { ok: true; plan?: ListPlan; set?: number; cards?: SeatCard[] } | { ok: false; refusal: Refusal };

/** A class list that is not saved yet, with what the teacher has chosen for it. */
type ListDraft = {
  text: string;
  columns?: number[];
  family_first?: boolean;
  two_family_names?: boolean;
  id_columns?: number[];
  /** Whether a row is a pupil, by its key. */
  pupils?: Record<string, boolean>;
  /** For a seat, the key of the row that is that pupil, or null if the teacher said that none is. */
  answers?: Record<string, string | null>;
  teams?: boolean;
};

type Route = { page: string; code: string; rest: string; query: URLSearchParams };
type ConnectionStatus = "idle" | "connecting" | "open" | "reconnecting" | "offline" | "blocked";
type Ending = "replaced" | "removed" | "banned" | "gone" | "racing" | "card" | "cut";
type HostScreen = "play" | "console" | "projector" | "settings" | "reports" | "term";
type KeptSeat = {
  room: string;
  token: string;
  name: string | null;
  host: boolean;
  at: number;
  /** Whether the token came from the pupil's card. */
  card?: boolean;
  /** Whether the room is a class, whose devices change hands. */
  pupil?: boolean;
};
/** Somebody who asked to come in while the host was away. Where names are generated there is none. */
type Wish = { name?: string; at: number };
/** The seats that share a tab, by their tokens. `played` had the latest hand in rounds. */
type Sharing = { tokens: string[]; turns: boolean; played?: string };
/** A shared device on its way to `name`, perhaps straight after somebody's right answer. */
type Handover = { name: string | null; solved: boolean };
/** What a player has done with a hand of a race or of solo play. */
type Progress = { round: number; cards: number[]; merges: Merge[]; hint?: Merge };
type KeptBoard = Progress & { room: string; seat: string | null };
/** Something that one tab of a browser has at a time. `note` is for the other tabs to read. */
type Hold = { tab: string; note: string; asked?: string };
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
  /** The modes whose files have been fetched, by name. */
  modes: Record<string, ModeHooks>;
  /** Which of the server's addresses the invitation uses, if the host picked one. */
  address: string | null;
  panel: "help" | "prefs" | "practice" | "progress" | "share" | "face" | "out" | null;
  hostScreen: HostScreen;
  /** Whether this tab only projects, because another in this browser has the host's controls. */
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
