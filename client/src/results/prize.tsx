// The prize of those who are out, in Knockout and at Tables.

import { t } from "../lang/i18n.ts";
import type { Scorer } from "../net/protocol.ts";
import { classes } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import "./prize.css";

/** The race for it. */
export const prizeTable = (chasers: Scorer[], you: string | null) =>
  chasers.length > 0 && (
    <ol class="ranking">
      {chasers.map((one) => (
        <li key={one.id} class={classes(one.id === you && "you")}>
          {portrait(one)}
          {person(one.name)}
          {one.id === you && <small>{t("you")}</small>}
          <b>{one.score}</b>
        </li>
      ))}
    </ol>
  );

/** @param more How many share it besides these. */
export const prizeLine = (best: Scorer[], more = 0) =>
  best.length > 0 && (
    <p class="prize">
      <b>{t("knockout.prize")}</b>
      {best.map((one) => (
        <span key={one.id}>
          {portrait(one)}
          {person(one.name)}
        </span>
      ))}
      {more > 0 && <span>{t("andMore", { n: more })}</span>}
      <small>{t("knockout.prize.won", { n: best[0].score })}</small>
    </p>
  );
