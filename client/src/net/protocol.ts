// The protocol. Do not edit: `make format` writes this from server/race24_server/protocol.

export type Op = "+" | "-" | "*" | "/" | "^" | "%";
export type Merge = [first: number, op: Op, second: number];
export type Grade = "easy" | "medium" | "hard";
export type Phase = "lobby" | "countdown" | "round" | "reveal" | "finished";
export type StageName = "heats" | "semis" | "final";
export type Tactic = "sum" | "partner" | "factors" | "spare" | "bridge" | "halves" | "overshoot" | "fraction";
export type Outcome = "solved" | "helped" | "missed" | "sat_out" | "beaten" | "absent" | "skipped" | "unfinished";
export type FeatKind = "fastest" | "only_solver" | "hardest" | "quickest" | "comeback" | "own_way" | "flawless" | "streak" | "hard" | "recovery" | "best_time" | "solved" | "unaided" | "hint" | "tried";
export type Trend = "improving" | "steady" | "stalled" | "away";
export type SkipReason = "title" | "unsure" | "hidden" | "other_table" | "adult" | "left" | "repeated" | "excluded";
export type Reaction = "clap" | "wow" | "laugh" | "fire" | "oops";
export type Traits = {
  teams: boolean;
  timed: boolean;
  private: boolean;
  ranked: boolean;
  first_wins: boolean;
  own_pace: boolean;
  counted: boolean;
  head_to_head: boolean;
  buzzes: boolean;
  stages: boolean;
};
export type Reached = {
  stage: StageName | null;
  points: number;
  status: "in" | "through" | "tied" | "out";
  division?: number;
  play_off_place?: number | null;
  has_prize?: boolean;
};
export type TeamScore = {
  team: number;
  score: number;
  members: number;
  place: number | null;
};
export type Settings = {
  mode: string;
  rounds: number | null;
  minutes: number | null;
  round_seconds: number;
  countdown_seconds: number;
  reveal_seconds: number | null;
  difficulty: "easy" | "medium" | "hard" | "any" | "ramp" | "fractions";
  hints: "off" | "timed" | "free";
  dead_ends: boolean;
  fair: boolean;
  deck: "classic" | "starter" | "single_digits" | "double_digits" | "integers" | "fractions" | "decimals";
  target: number;
  cards: number;
  max_value: number;
  ops: string;
  whole: boolean;
  no_negatives: boolean;
  buzzer: boolean;
  stages: boolean;
  divisions: Division[] | null;
  teams: number;
  pick_teams: boolean;
  locked: boolean;
  generated_names: boolean;
  hide_ranking: boolean;
  offered: boolean;
  handicap: boolean;
  sprint_seconds: number;
  levelled: boolean;
  all_places: boolean;
  reactions: boolean;
  daily: boolean;
  time_zone: string;
  title: string | null;
  team_names: string[] | null;
  occasion: "friends" | "class" | "party" | null;
  example: [(number | string)[], string] | null;
  hands: ((number | string)[])[] | null;
};
export type Explanation = {
  tactic: Tactic;
  goal: Subgoal;
  solution: string;
};
export type Problem = {
  code: string;
  message: string;
  setting?: string | null;
};
export type Limits = {
  name_length: number;
  list_bytes: number;
  file_bytes: number;
  seats: number;
  bots: number;
  title_length: number;
  worksheet_hands: number;
  settings: Record<string, [number, number]>;
};
export type TunnelStatus = {
  state: "off" | "starting" | "up" | "failed";
  service: string;
  address: string | null;
  problem: "missing" | "silent" | "blocked" | "unanswered" | "lost" | "stopped" | null;
  install: string | null;
  output: string[];
};
export type ServerInfo = {
  version: string;
  build: string;
  needs_create_key: boolean;
  public_url: string | null;
  lan_urls: string[];
  offered: string[];
  modes: Record<string, Traits>;
  defaults: Settings;
  limits: Limits;
  may_create: boolean;
  on_tunnel: boolean;
  sharing: TunnelStatus | null;
  owner: boolean;
};
export type ListedName = {
  name: string;
  free: boolean;
};
export type PublicSet = {
  set: number;
  title: string;
  due_at: number | null;
  daily: boolean;
};
export type RoomInfo = {
  room: string;
  running: boolean;
  locked: boolean;
  generated_names: boolean;
  class_list: ListedName[];
  title: string | null;
  sets: PublicSet[];
  cards: boolean;
  needs_card: boolean;
  host_here: boolean;
  friends: boolean;
  new_day: boolean;
  waits_for_host: boolean;
};
export type ListedClass = {
  room: string;
  title: string | null;
  pupils: number;
  used_at: number | null;
  damaged: boolean;
};
export type ClassList = {
  classes: ListedClass[];
};
export type OpenedClass = {
  room: string;
  title: string | null;
  token: string;
};
export type Solved = {
  cards: (number | string)[];
  target: number;
  count: number;
  solutions: string[];
  grade: Grade | null;
  explanations: Explanation[];
};
export type Page = {
  name: string;
  text: string;
  guessed_encoding: string | null;
};
export type Table = {
  pages: Page[];
};
export type SheetHand = {
  cards: (number | string)[];
  grade: Grade;
  solution: string;
};
export type Sheet = {
  target: number;
  hands: SheetHand[];
};
export type PastMatch = {
  match: number;
  started_at: number;
  mode: string;
  rounds: number;
  players: number;
  champion: string | null;
};
export type AllTime = {
  id: string;
  name: string;
  total: number;
  matches: number;
  wins: number;
};
export type Entrant = {
  id: string;
  name: string;
  total: number;
  matches: number;
  wins: number;
  pace_ms: number | null;
};
export type RemovedPlayer = {
  id: string;
  name: string;
};
export type RoomHistory = {
  matches: PastMatch[];
  standings: AllTime[];
  removed: RemovedPlayer[];
  entrants: Entrant[];
};
export type Feat = {
  kind: FeatKind;
  value: number;
  cards?: (number | string)[] | null;
};
export type ReportedAttempt = {
  outcome: Outcome;
  ms: number | null;
  hints: number;
  expression: string | null;
  points: number;
  number: number | null;
};
export type HandReport = {
  number: number;
  cards: (number | string)[];
  grade: Grade;
  solution: string;
  players: number;
  solved: number;
  helped: number;
  median_ms: number | null;
  beaten: number;
  class_outcome: Outcome | null;
};
export type PlayerReport = {
  id: string;
  name: string;
  team: number | null;
  place: number;
  score: number;
  played: number;
  solved: number;
  helped: number;
  beaten: number;
  accuracy: number | null;
  median_ms: number | null;
  answers: ReportedAttempt[];
  needs_help: boolean;
  removed: boolean;
  stayed: boolean;
  feat: Feat | null;
  class_name: string;
  reached: Reached | null;
};
export type MatchReport = {
  room: string;
  match: number;
  mode: string;
  own_pace: boolean;
  target: number;
  started_at: number;
  finished: boolean;
  champion: string | null;
  teams: TeamScore[];
  hands: HandReport[];
  winning_teams: number[];
  hardest: number[];
  players: PlayerReport[];
  team_names: string[];
  need: Need | null;
  title: string | null;
  has_stages: boolean;
  division: string;
  other_divisions: MatchReport[];
};
export type SetSummary = {
  set: number;
  title: string;
  count: number;
  levelled: boolean;
  assigned_at: number;
  due_at: number | null;
  open: boolean;
  daily: boolean;
  only_for: string[];
  pupils: number;
  started: number;
  finished: number;
};
export type SetList = {
  sets: SetSummary[];
};
export type SetAnswer = {
  cards: (number | string)[];
  outcome: Outcome;
  ms: number | null;
};
export type SetPupil = {
  id: string;
  name: string;
  started: boolean;
  finished_at: number | null;
  answers: SetAnswer[];
};
export type SetReport = {
  title: string | null;
  summary: SetSummary;
  target: number;
  ops: string;
  hands: SheetHand[];
  pupils: SetPupil[];
};
export type Tally = {
  played: number;
  solved: number;
  helped: number;
  median_ms: number | null;
  pace_ms: number | null;
  beaten: number;
};
export type Example = {
  cards: (number | string)[];
  solution: string | null;
};
export type Need = {
  kind: Tactic;
  hands: number;
  missed: number;
  expected: number;
  example: Example;
};
export type PupilProgress = {
  id: string;
  name: string;
  trend: Trend | null;
  total: Tally;
  weeks: Tally[];
  grades: Record<string, Tally>;
  needs: Need[];
};
export type ClassProgress = {
  room: string;
  title: string | null;
  weeks: string[];
  pupils: PupilProgress[];
  needs: Need[];
};
export type TacticCount = {
  used: number;
  missed: number;
};
export type PupilPage = {
  room: string;
  title: string | null;
  weeks: string[];
  pupil: PupilProgress;
  first_day: string | null;
  tactics: Record<string, TacticCount>;
};
export type Welcome = {
  protocol: number;
  build: string;
  token: string | null;
  projector: string | null;
  room: string;
  you: string | null;
  name: string | null;
  score: number;
  host: boolean;
  now: number;
  view: Partial<Parts>;
};
export type Update = {
  view: Partial<Parts>;
  now?: number | null;
};
export type Verdict = {
  round: number;
  status: "accepted" | "late" | "wrong";
  code?: string | null;
  reason?: string | null;
};
export type Hint = {
  round: number;
  merges: Merge[];
  merge: Merge | null;
  hints_used: number;
  aim?: [number | string, string, number | string] | null;
  nudge?: Nudge | null;
};
export type Buzzed = {
  round: number;
  seat: string | null;
};
export type SatOut = {
  round: number;
};
export type Way = {
  round: number;
  new: boolean;
  found: number;
  count: number;
};
export type Ways = {
  round: number;
  count: number;
  others: string[];
};
export type Recap = {
  match: number;
  rounds: OwnRound[];
  feats?: Feat[];
};
export type Everybody = {
  ranking: Leader[];
  present: Player[];
};
export type Awards = {
  match: number;
  awards: Award[];
};
export type Reactions = {
  counts: Record<string, number>;
  senders: Reactor[];
};
export type Series = {
  friends: Friend[];
};
export type DayTable = {
  set: number;
  rows: DayResult[];
  day: number;
  earlier: number | null;
};
export type Assigned = {
  set: number;
  ref?: string | null;
};
export type SetDone = {
  set: number;
  solved: number;
  count: number;
  closed: boolean;
};
export type SeatCards = {
  cards: SeatCard[];
  ref?: string | null;
};
export type Reissued = {
  seat: string;
  token: string;
};
export type Hands = {
  hands: ListedHand[];
  problems: LineProblem[];
  skipped: SkippedLine[];
};
export type Names = {
  names: ReadName[];
  problems: LineProblem[];
  skipped: SkippedLine[];
  columns: ListColumn[];
  chosen: number[];
  family_first: boolean;
  two_family_names: boolean;
  id_columns: number[];
};
export type ListPlan = {
  pupils: PlannedPupil[];
  dropped: Named[];
  ref?: string | null;
};
export type Pong = {
  rtt_ms: number | null;
  poor: boolean;
};
export type Done = {
  ref: string;
  traces?: boolean;
};
export type Refused = {
  code: string;
  message: string;
  about: string | null;
  setting?: string | null;
  name?: string | null;
  ref?: string | null;
};
export type Deal = {
  round: number;
  number: number;
  cards: (number | string)[];
  target: number;
  last: boolean;
  ends_at: number | null;
  started_at?: number | null;
  hints_at?: number[];
  worth?: number | null;
  set?: number | null;
  divisions?: DivisionHand[];
};
export type Result = {
  round: number;
  number: number;
  cards: (number | string)[];
  winner: string | null;
  winner_name: string | null;
  solution: string | null;
  merges: Merge[] | null;
  last: boolean;
  grade: Grade;
  solved: number;
  next_at: number | null;
  times?: Solver[];
  margin_ms?: number | null;
  leaders?: Leader[];
  teams?: TeamScore[];
  explorers?: Explorer[];
  tied?: number;
  ways?: number;
  others?: string[];
  is_void?: boolean;
  divisions?: DivisionHand[];
};
export type Finished = {
  match: number;
  champion: Named | null;
  winning_teams: number[];
  leaders: Leader[];
  teams: TeamScore[];
  players: number;
  decided_by: "points" | "time" | "final" | "lasting" | "play_off" | null;
  final: Scorer[];
  settings: ShownSettings;
  traits: Traits;
  one_sided: boolean;
  goal: Goal | null;
  night: Night | null;
  reveal_at: number;
  lobby_at: number;
};
export type PupilDetails = {
  family?: string | null;
  ids?: Record<string, string>;
};
export type Pupil = {
  name: string;
  full_name?: string | null;
  seat?: string | null;
  team?: number | null;
  ids?: Record<string, string> | null;
  class_name?: string | null;
  pace_ms?: number | null;
};
export type Division = {
  name: string;
  deck: "classic" | "starter" | "single_digits" | "double_digits" | "integers" | "fractions" | "decimals";
  classes: string[];
};
export type Subgoal = {
  cards: (number | string)[];
  value: number | string;
};
export type Parts = {
  room: RoomState;
  phase: Phase;
  countdown?: Countdown | null;
  deal?: Deal | null;
  lead?: Lead | null;
  result?: Result | null;
  finished?: Finished | null;
  mode?: TablesField | TablesSeat | KnockoutField | KnockoutSeat | WallScores | null;
  me?: Me | null;
  mine?: Mine | null;
  sets?: OpenSet[] | null;
  waiting?: "store_away" | "store_full" | null;
  crowd?: Crowd | null;
  lanes?: Lanes | null;
  track?: Track | null;
  roster?: Roster | null;
};
export type Nudge = {
  tactic: Tactic;
  card: number | string | null;
  goal: Subgoal | null;
};
export type OwnRound = {
  round: number;
  grade: Grade;
  outcome: Outcome;
  number: number;
  cards: (number | string)[];
  solution: string | null;
  solved: boolean;
  ms: number | null;
  hints: number;
  expression: string | null;
  points: number;
};
export type Leader = {
  id: string;
  name: string;
  score: number;
  place: number;
  team?: number | null;
  streak?: number;
  face?: [number, number] | null;
};
export type Player = {
  id: string;
  name: string;
  team?: number | null;
  handicap?: number | null;
  face?: [number, number] | null;
};
export type Award = {
  id: string;
  name: string;
  kind: "fastest" | "comeback" | "own_way" | "only_solver" | "streak" | "hardest";
  value: number;
  cards: (number | string)[] | null;
  way: string | null;
  face?: [number, number] | null;
};
export type Reactor = {
  id: string;
  name: string;
  reaction: Reaction;
  face?: [number, number] | null;
};
export type Friend = {
  id: string;
  name: string;
  wins: number;
  matches: number;
  ahead: number;
  behind: number;
  face?: [number, number] | null;
};
export type DayResult = {
  id: string;
  name: string;
  solved: number;
  ms: number;
  place: number | null;
  days_running: number;
  face?: [number, number] | null;
};
export type SeatCard = {
  id: string;
  name: string;
  code: string | null;
  face?: [number, number] | null;
};
export type ListedHand = {
  line: number;
  cards: (number | string)[];
  grade: Grade;
};
export type LineProblem = {
  line: number;
  text: string;
  code: string;
  message: string;
  needs_fraction?: boolean;
};
export type SkippedLine = {
  line: number;
  text: string;
  why: SkipReason;
  key?: string;
};
export type ReadName = {
  line: number;
  name: string;
  key: string;
  group?: string | null;
  family?: string | null;
  ids?: Record<string, string>;
};
export type ListColumn = {
  title: string;
  example: string;
};
export type PlannedPupil = {
  name: string;
  full_name: string;
  seat: string | null;
  was: string | null;
  ids: Record<string, string>;
  maybe?: Candidate[];
};
export type Named = {
  id: string;
  name: string;
  face?: [number, number] | null;
};
export type DivisionHand = {
  cards: (number | string)[];
  target: number;
  solution?: string | null;
};
export type Solver = {
  id: string;
  name: string;
  ms: number;
  corrected_ms?: number | null;
  face?: [number, number] | null;
};
export type Explorer = {
  id: string;
  name: string;
  ways: number;
  face?: [number, number] | null;
};
export type Scorer = {
  id: string;
  name: string;
  score: number;
  face?: [number, number] | null;
};
export type ShownSettings = {
  mode: string;
  rounds: number | null;
  minutes: number | null;
  round_seconds: number;
  countdown_seconds: number;
  reveal_seconds: number | null;
  difficulty: "easy" | "medium" | "hard" | "any" | "ramp" | "fractions";
  hints: "off" | "timed" | "free";
  dead_ends: boolean;
  fair: boolean;
  deck: "classic" | "starter" | "single_digits" | "double_digits" | "integers" | "fractions" | "decimals";
  target: number;
  cards: number;
  max_value: number;
  ops: string;
  whole: boolean;
  no_negatives: boolean;
  buzzer: boolean;
  stages: boolean;
  divisions: Division[] | null;
  teams: number;
  pick_teams: boolean;
  locked: boolean;
  generated_names: boolean;
  hide_ranking: boolean;
  offered: boolean;
  handicap: boolean;
  sprint_seconds: number;
  levelled: boolean;
  all_places: boolean;
  reactions: boolean;
  daily: boolean;
  time_zone: string;
  title: string | null;
  team_names: string[] | null;
  occasion: "friends" | "class" | "party" | null;
  example: [(number | string)[], string] | null;
  own_hands: number;
};
export type Goal = {
  solved: number;
  hands: number;
};
export type Night = {
  matches: number;
  leaders: Leader[];
};
export type RoomState = {
  settings: ShownSettings;
  traits: Traits;
  match: number;
  host_name: string | null;
  class_list: boolean;
  is_class: boolean;
  bots: Bot[];
  stand_in: StandIn | null;
  paused_at: number | null;
  outage: boolean;
  match_ends_at: number | null;
  queue: ShownSettings[];
  next_game_at: number | null;
  rematch: Named[] | null;
};
export type Countdown = {
  round: number;
  number: number;
  last: boolean;
  ends_at: number;
};
export type Lead = {
  leader: Named | null;
  ms: number;
  corrected_ms: number;
  started_at: number;
};
export type TablesField = {
  type: "tables_field";
  stage: Stage | null;
  top_table: string[];
  is_last_heat: boolean;
  is_play_off: boolean;
  brackets: Bracket[];
};
export type TablesSeat = {
  type: "tables_seat";
  mates: string[];
  reached: StageName;
  status: "in" | "through" | "tied" | "out";
  points: number;
  behind: number | null;
};
export type KnockoutField = {
  type: "knockout_field";
  stage: Stage;
  going: number;
  went: Named[];
  chasers: Scorer[];
  leading_chasers: number;
};
export type KnockoutSeat = {
  type: "knockout_seat";
  out_in: number;
};
export type WallScores = {
  type: "wall_scores";
  scores: number[];
  worked?: Merge[];
};
export type Me = {
  name: string;
  score: number;
  team?: number | null;
  table?: number | null;
  face?: [number, number] | null;
  handicap?: number | null;
  boost?: number | null;
  mode?: TablesField | TablesSeat | KnockoutField | KnockoutSeat | WallScores | null;
  finish?: OwnFinish | null;
  night?: OwnNight | null;
};
export type Mine = {
  hints_used?: number;
  was_helped?: boolean;
  accepted?: boolean;
  sat_out?: boolean;
  ready?: boolean;
  ways?: number;
  result?: OwnResult | null;
  holds_until?: number | null;
  is_taken?: boolean;
  taken_by?: string;
  lapsed?: boolean;
  claims_from?: number | null;
};
export type OpenSet = {
  set: number;
  title: string;
  count: number;
  due_at: number | null;
  played: number;
  solved: number;
  needs_card: boolean;
  ops: string;
  whole: boolean;
  dead_ends: boolean;
  target: number;
  hints: boolean;
  day?: number | null;
  deck?: "classic" | "starter" | "single_digits" | "double_digits" | "integers" | "fractions" | "decimals";
  no_negatives?: boolean;
  is_review?: boolean;
  pupils?: number | null;
  started?: number | null;
  finished?: number | null;
};
export type Crowd = {
  round: number;
  present: number;
  done?: number;
  racing?: number;
  ready?: number;
  players?: Player[];
  rivals?: Rival[];
  field?: Racer[];
};
export type Lanes = {
  near: Lane[];
  front: Lane[];
  teams: TeamScore[];
  goal: Goal;
};
export type Track = {
  round: number;
  solved: number;
  landed: Solver[];
  chasers: Rival[];
  by_cards: number[];
  leaders?: Leader[];
  teams?: TeamScore[];
  holders?: Named[];
};
export type Roster = {
  seats: Seat[];
  bans?: number;
  hidden_teams?: TeamScore[];
  programme?: Programme | null;
};
export type Candidate = {
  seat: string;
  name: string;
  full_name: string;
};
export type Bot = {
  id: string;
  name: string;
  level: 1 | 2 | 3 | 4 | 5 | "match";
  face?: [number, number] | null;
};
export type StandIn = {
  next_at: number;
  start_at: number | null;
  choose_at?: number | null;
  candidates?: Scorer[];
};
export type Stage = {
  left: number | null;
  is_final: boolean;
  finalists: Finalist[];
  first_to?: number | null;
  went_count?: number;
};
export type Bracket = {
  name: string;
  players: number;
  semifinalists: number;
  finalists: number;
  stage: StageName;
  next_stage: StageName | null;
  first: number;
  last: number | null;
  is_over: boolean;
  rows: Competitor[];
  tied: number;
  went_by_time: boolean;
  chasers: Scorer[];
};
export type OwnFinish = {
  score: number;
  place: number | null;
  solved: number;
  low: boolean;
  team: number | null;
  run?: OwnRun | null;
};
export type OwnNight = {
  points: number;
  place: number | null;
};
export type OwnResult = {
  place?: number | null;
  low?: boolean;
  points?: number;
  ms?: number | null;
  corrected_ms?: number | null;
  streak?: number;
};
export type Rival = {
  id: string;
  name: string;
  left: number;
  face?: [number, number] | null;
};
export type Racer = {
  id: string;
  name: string;
  score: number;
  handicap?: number | null;
  face?: [number, number] | null;
};
export type Lane = {
  id: string;
  name: string;
  score: number;
  place: number | null;
  team?: number | null;
  face?: [number, number] | null;
};
export type Seat = {
  id: string;
  name: string;
  team?: number | null;
  handicap?: number | null;
  away?: boolean;
  waits_turn?: boolean;
  listed?: boolean;
  unclaimed?: boolean;
  put_out?: boolean;
  table?: number | null;
  score?: number;
  place?: number | null;
  reached?: Reached | null;
  status?: "racing" | "solved" | "sat_out" | "lapsed" | null;
  can_wipe?: boolean;
  handicap_by_hand?: number | null;
  full_name?: string | null;
  class_name?: string;
  in_set?: boolean;
  knocking?: boolean;
  claims?: Claim[];
  face?: [number, number] | null;
};
export type Programme = {
  heat_hands: number;
  semi_hands: number;
  final_hands: number;
  minutes: number;
  divisions: DivisionDraw[];
};
export type Finalist = {
  id: string;
  name: string;
  score: number;
  ms?: number | null;
  corrected_ms?: number | null;
  merges?: Merge[] | null;
  face?: [number, number] | null;
};
export type Competitor = {
  id: string;
  name: string;
  score: number;
  place: number;
  status: "in" | "through" | "tied" | "out";
  face?: [number, number] | null;
};
export type OwnRun = {
  tried: number;
  best_ms: number | null;
  last_score: number | null;
  best_score: number | null;
  pace_before_ms: number | null;
  pace_ms: number | null;
  kept: boolean;
};
export type Claim = {
  at: number;
  moved: boolean;
  matches?: number;
  solved?: number;
  passed?: number;
};
export type DivisionDraw = {
  name: string;
  players: number;
  semifinalists: number;
  finalists: number;
  first_table: number;
  tables: string[][];
};
export type Messages = {
  welcome: Welcome;
  update: Update;
  verdict: Verdict;
  hint: Hint;
  buzzed: Buzzed;
  sat_out: SatOut;
  way: Way;
  ways: Ways;
  recap: Recap;
  everybody: Everybody;
  awards: Awards;
  reactions: Reactions;
  series: Series;
  day_table: DayTable;
  assigned: Assigned;
  set_done: SetDone;
  seat_cards: SeatCards;
  reissued: Reissued;
  hands: Hands;
  names: Names;
  list_plan: ListPlan;
  pong: Pong;
  done: Done;
  error: Refused;
  deal: Deal & Update;
  result: Result & Update;
  finished: Finished & Update;
};
export type Requests = {
  create: { name?: string | null; settings?: Partial<Settings> | null; key?: string | null; device?: string | null; create_key?: string | null; owner_secret?: string | null };
  join: { room?: string; name?: string | null; key?: string | null; device?: string | null; card?: string | null; knock?: boolean; withdraw?: boolean; distinct?: boolean };
  resume: { room: string; token: string; apart?: boolean; sharers?: string[]; takes_turns?: boolean };
  watch: { room: string; token?: string | null };
  submit: { round: number; merges: Merge[] };
  progress: { round: number; merges?: Merge[] };
  buzz: { round: number };
  hint: { round: number; merges?: Merge[]; nudge?: 1 | 2 | null };
  another_way: { round: number; merges: Merge[] };
  everybody: unknown;
  ways: { round: number };
  recap: { set?: number | null };
  ping: unknown;
  read_hands: { text: string; settings?: Partial<Settings> | null };
  read_names: { text: string; columns?: number[] | null; family_first?: boolean | null; two_family_names?: boolean | null; id_columns?: number[] | null; pupils?: Record<string, boolean> | null };
  plan_list: { names: string[]; apart?: string[]; same?: Record<string, number> | null; details?: PupilDetails[] };
  enrol: { pupils: Pupil[] };
  start: unknown;
  configure: { settings: Partial<Settings> };
  rename: { seat: string; name: string };
  merge: { seat: string; into: string };
  reschedule: { set: number; due_at?: number | null };
  add_bot: { level: 1 | 2 | 3 | 4 | 5 | "match" };
  release: { seat: string; wipe?: boolean; claim?: number | null };
  reissue: { seat: string };
  assign: { count: number; title?: string | null; due_at?: number | null; settings?: Partial<Settings> | null; missed_since?: number | null; kind?: "division" | "factor_pair" | "fraction" | "bridge" | Tactic | null; seats?: string[] | null };
  review: unknown;
  seat_cards: unknown;
  issue_cards: { seats?: string[]; replace?: boolean };
  awards: unknown;
  react: { reaction: Reaction };
  queue: { games: Partial<Settings>[] };
  series: unknown;
  day_table: { set: number };
  sit_out: { round: number };
  ready: { round: number };
  team: { team: number; seat?: string | null };
  next: { round?: number | null };
  skip: { round?: number | null };
  pause: { paused?: boolean };
  add_time: { seconds?: number };
  end: unknown;
  remove: { seat: string; ban?: boolean };
  lift_bans: unknown;
  forget: { seat: string };
  lobby: unknown;
  handicap: { seat: string; handicap?: number | null };
  delete_room: unknown;
  begin: { set: number };
  close_set: { set: number };
  delete_set: { set: number };
  reset_set: { set: number; seat: string };
  withdraw_cards: unknown;
  choose_face: { character: number; colour: number };
  new_night: unknown;
  let_in: { seat: string; yes?: boolean };
  call_rematch: unknown;
  choose_host: { seat: string };
  void: { round: number };
  award: { team: number; points?: number };
  work: { round: number; merges: Merge[] };
};
export type Incoming = { [T in keyof Messages]: Messages[T] & { type: T } }[keyof Messages];
export type Outgoing = {
  [T in keyof Requests]: Requests[T] & { type: T; ref?: string };
}[keyof Requests];
