// The room, as the page knows it.

import type {
  Awards,
  Crowd,
  DayTable,
  Deal,
  Everybody,
  Finished,
  Lanes,
  Lead,
  Me,
  Merge,
  Mine,
  OpenSet,
  Parts,
  Phase,
  Recap,
  Reissued,
  Result,
  RoomState,
  Seat,
  Series,
  Stage,
  Track,
  Ways,
} from "../net/protocol.ts";
/** Who this page is in the room. */
export type Entry = {
  code: string;
  you: string | null;
  token: string | null;
  host: boolean;
  projector: string | null;
};

/** The latest answer to each question that the page asks. */
export type Answers = {
  awards?: Awards;
  dayTable?: DayTable;
  everybody?: Everybody;
  recap?: Recap;
  reissued?: Reissued;
  series?: Series;
  ways?: Ways;
};

/** Only room/view.js makes one, and nothing changes one. */
export type Room = Readonly<
  Entry &
    Answers &
    RoomState & {
      /** As they were sent. The fields below are made from them. */
      parts: Parts;
      /** The server's clock, less the page's. */
      clock: number;
      phase: Phase;
      /** Of the hand that is coming, on the table, or just over. */
      round: number;
      number: number;
      last: boolean;
      paused: boolean;
      /** When the countdown, the hand, the sprint or the wait for the next hand ends. */
      ends_at: number | null;
      /** Between two hands of a run it is null, and the phase stays `round`. */
      deal: Deal | null;
      lead: Lead | null;
      result: Result | null;
      finished: Finished | null;
      mode: NonNullable<Parts["mode"]> | null;
      stage: Stage | null;
      me: Me | null;
      mine: Mine &
        Required<
          Pick<Mine, "hints_used" | "was_helped" | "accepted" | "sat_out" | "ready" | "ways">
        >;
      sets: readonly OpenSet[];
      waiting: NonNullable<Parts["waiting"]> | null;
      crowd: Required<Crowd>;
      lanes: Lanes | null;
      track: Track | null;
      seats: readonly Seat[];
    }
>;

/** A result that the whole room looks at, which always has its solution. */
export type Revealed = Result & { solution: string; merges: Merge[] };

/** A set, while this page has it open. */
export type Sitting = Readonly<{
  set: OpenSet;
  /** Null while there are hands to play. */
  over: "finished" | "closed" | null;
  /** Whether a hand of it has ended since it was opened. */
  hasPlayed: boolean;
}>;
