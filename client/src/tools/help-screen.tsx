// The rules, the keys and the tactics.

import { smallHand, solutionSteps } from "../board/small.tsx";
import { toldSolution } from "../board/telling.tsx";
import { LESSONS } from "../coach/lessons.ts";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { offeredModes } from "../modes/occasions.ts";
import type { Merge } from "../net/protocol.ts";
import { modeDescription, modeTitle } from "../room/labels.ts";
import { state } from "../state/store.ts";
import "./help.css";

const KEYS: [keys: string[], meaning: Phrase][] = [
  [["1", "2", "3", "4", "5"], "help.key.card"],
  [["+", "-", "*", "/", "^", "%"], "help.key.op"],
  [["T", "("], "help.key.type"],
  [["Esc"], "help.key.clear"],
  [["Z", "U", "⌫"], "help.key.undo"],
  [["R"], "help.key.restart"],
  [["H"], "help.key.hint"],
  [["S"], "help.key.sitOut"],
  [["N"], "help.key.next"],
];

export function Help() {
  const merges: Merge[] = [
    [3, "-", 2],
    [0, "*", 1],
    [1, "*", 2],
  ];
  const tactics = Object.values(LESSONS).map(({ watch: { cards, solution } }) => (
    <li class="box row">
      {smallHand(cards)}
      {toldSolution(cards, solution)}
    </li>
  ));
  const keys = KEYS.map(([names, meaning]) => (
    <>
      <dt>
        {names.map((name) => (
          <kbd>{name}</kbd>
        ))}
      </dt>
      <dd>{t(meaning)}</dd>
    </>
  ));
  return (
    <article class="column">
      <h1>{t("help.title")}</h1>
      <div class="columns">
        <div class="stack">
          <p>{t("help.goal")}</p>
          <p>{t("help.merge")}</p>
          <p>{t("help.faster")}</p>
          <p>{t("help.exact")}</p>
          {!state.room && (
            <a class="button primary" href="#/learn">
              {t("lobby.warmUp")}
            </a>
          )}
        </div>
        <div class="solution box">
          {smallHand([4, 6, 7, 8])}
          {solutionSteps([4, 6, 7, 8], merges)}
        </div>
      </div>
      <h2>{t("help.tactics")}</h2>
      <ol class="stack">{tactics}</ol>
      <h2>{t("help.scoring")}</h2>
      {offeredModes().map((mode) => (
        <p>
          <b>{modeTitle(mode)}</b>
          <br />
          {modeDescription(mode)}
        </p>
      ))}
      <p>
        <b>{t("set.handicap")}</b>
        <br />
        {t("help.handicap")}
      </p>
      <p>
        <b>{t("bot.title")}</b>
        <br />
        {t("help.bots")}
      </p>
      <p>{t("help.fair")}</p>
      <h2>{t("help.keys")}</h2>
      <dl class="keys">{keys}</dl>
    </article>
  );
}
