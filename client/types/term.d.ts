// What the teacher's pages keep.

/** Something true of a player, with the hand, time or count that shows it. */
type Merit = { kind: FeatKind | "part"; value: number; cards?: number[] | null };
type Certificate = {
  /** Null for a whole team's. */
  name: string | null;
  /** On the podium only. */
  place: number | null;
  champion: boolean;
  /** If it won. */
  team: number | null;
  merit: Merit | null;
};

type TermPage = "homework" | "progress" | "cards";
/** A set that is not assigned yet. `due` is a day such as 2026-09-01, or null for no date. */
type SetDraft = {
  source: "levelled" | "same" | "own" | "missed";
  difficulty: Settings["difficulty"];
  hands: number[][] | null;
  count: number;
  title: string;
  due: string | null;
};
