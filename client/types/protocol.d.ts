// What the server sends. docs/protocol.md says what each field means.

type Op = "+" | "-" | "*" | "/" | "^" | "%";
type Merge = [first: number, op: Op, second: number];
type Grade = "easy" | "medium" | "hard";
type Mode = "first" | "everyone" | "tables" | "solo";
type Phase = "lobby" | "countdown" | "round" | "reveal" | "finished";
type Outcome = "solved" | "helped" | "missed" | "sat_out" | "absent";

type Rules = { target: number; cards: number; max_value: number; ops: string; whole: boolean };
type LiveSetting = "locked" | "generated_names" | "hide_ranking" | "offered";
type Settings = Rules &
  Record<LiveSetting | "dead_ends" | "fair" | "pick_teams", boolean> & {
    mode: Mode;
    rounds: number | null;
    minutes: number | null;
    round_seconds: number;
    countdown_seconds: number;
    reveal_seconds: number | null;
    difficulty: Grade | "any" | "ramp";
    hints: "off" | "timed" | "free";
    teams: number;
    hands?: number[][] | null;
    own_hands?: number | null;
  };

type Named = { id: string; name: string };
type Leader = Named & { score: number; place: number };
type Team = { team: number; score: number; members: number };
type Player = Named & { team: number | null };
type Seat = Player & {
  present?: boolean;
  listed?: boolean;
  claimed?: boolean;
  table?: number | null;
  score?: number;
  place?: number | null;
  status?: "racing" | "solved" | "sat_out" | null;
};
type Refusal = { code: string; message?: string; setting?: string; about?: string | null };
type Mine = { hints_used: number; accepted: boolean; sat_out: boolean; ready: boolean };

type RoomState = {
  phase: Phase;
  settings: Settings;
  match: number;
  round: number;
  number: number;
  last: boolean;
  paused: boolean;
  ends_in_ms: number | null;
  hints_in_ms: number[] | null;
  match_ends_in_ms: number | null;
  host_name: string | null;
  class_list: boolean;
  stand_in: { in_ms: number; may_start: boolean } | null;
};
type Me = {
  name: string;
  team: number | null;
  table: number | null;
  mates: string[];
  final: boolean;
  score: number;
};
type Deal = {
  round: number;
  number: number;
  cards: number[];
  target: number;
  ends_in_ms: number | null;
  hints_in_ms: number[];
};
type Result = {
  round: number;
  number: number;
  cards: number[];
  grade: Grade;
  winner: string | null;
  winner_name: string | null;
  solution: string;
  merges: Merge[];
  solved: number;
  times: (Named & { ms: number })[];
  margin_ms: number | null;
  leaders: Leader[];
  teams: Team[];
  last: boolean;
  next_in_ms: number | null;
  you: { points: number; ms: number | null; score: number; place: number | null } | null;
};
type Finished = {
  match: number;
  champion: Named | null;
  leaders: Leader[];
  teams: Team[];
  players: number;
  you: { score: number; place: number | null; solved: number } | null;
};
type Crowd = {
  present: number;
  players: Player[];
  done: number;
  racing: number;
  ready: number;
  rivals: (Named & { left: number })[];
};
type Ways = { round: number; count: number; others?: string[] | null };
type Recap = {
  match: number;
  rounds: {
    number: number;
    cards: number[];
    solution: string;
    solved: boolean;
    ms: number | null;
    hints: number;
    expression: string | null;
    points: number;
  }[];
};
type Hands = {
  hands: { line: number; cards: number[]; grade: Grade }[];
  problems: (Refusal & { line: number; text: string })[];
};
type Welcome = {
  build: string;
  room: string;
  you: string | null;
  token: string | null;
  name: string | null;
  score: number;
  host: boolean;
  projector: string | null;
  state: RoomState;
  me: Me | null;
  result: Result | null;
  finished: Finished | null;
  mine: Mine | null;
};

type Messages = {
  welcome: Welcome;
  state: RoomState;
  me: Me;
  deal: Deal;
  verdict: { round: number; status: "accepted" | "late" | "wrong"; code?: string };
  result: Result;
  finished: Finished;
  crowd: Crowd;
  seats: { bans?: number; seats: Seat[] };
  position: { round: number; merges: Merge[]; dead_end: boolean };
  hint: { round: number; merges: Merge[]; merge: Merge | null; hints_used: number };
  sat_out: { round: number };
  ways: Ways;
  recap: Recap;
  hands: Hands;
  pong: { rtt_ms: number | null; poor: boolean };
  waiting: { cause: "store_away" | "store_full" | null };
  error: Refusal;
};
type Incoming = { [T in keyof Messages]: Messages[T] & { type: T } }[keyof Messages];
type Outgoing = { type: string; [field: string]: unknown };

type ServerInfo = {
  needs_create_key: boolean;
  public_url: string | null;
  lan_urls: string[];
  offered: string[];
};
type RoomInfo = {
  room: string;
  running: boolean;
  locked: boolean;
  generated_names: boolean;
  class_list: { name: string; free: boolean }[] | null;
};
type Solved = { cards: number[]; target: number; solutions: string[]; grade: Grade | null };
type Sheet = { target: number; hands: { cards: number[]; grade: Grade; solution: string }[] };
type RoomHistory = {
  matches: { match: number; started_at: number; champion: string | null }[];
  standings: (Named & { total: number; matches: number; wins: number })[];
};
type ReportHand = {
  number: number;
  cards: number[];
  grade: Grade;
  solution: string;
  players: number;
  solved: number;
  helped: number;
  median_ms: number | null;
};
type ReportAnswer = {
  outcome: Outcome;
  ms: number | null;
  hints: number;
  expression: string | null;
};
type ReportPlayer = Player & {
  place: number;
  score: number;
  played: number;
  solved: number;
  helped: number;
  accuracy: number | null;
  median_ms: number | null;
  needs_help: boolean;
  answers: ReportAnswer[];
};
type MatchReport = {
  room: string;
  match: number;
  mode: Mode;
  target: number;
  started_at: number;
  champion: string | null;
  teams: Team[];
  hands: ReportHand[];
  hardest: number[];
  players: ReportPlayer[];
};
