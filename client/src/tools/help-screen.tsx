// The rules, the keys and five tactics.

import { smallHand, solutionSteps } from "../board/cards.tsx";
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

const TACTICS = [
  ["pairs", [1, 2, 3, 5], "(1 + 2) × (3 + 5)"],
  ["bridge", [2, 3, 5, 7], "3 × 7 + 5 − 2"],
  ["sizes", [1, 2, 10, 12], "(12 + 10 + 2) × 1"],
  ["status", null, ""],
  ["fractions", [3, 3, 8, 8], "8 ÷ (3 − 8 ÷ 3)"],
] as const;

export function Help() {
  const merges: Merge[] = [
    [3, "-", 2],
    [0, "*", 1],
    [1, "*", 2],
  ];
  const tactics = TACTICS.map(([name, cards, sum]) => (
    <li class="box">
      <h3>{t(`tactic.${name}`)}</h3>
      <p>{t(`tactic.${name}.text`)}</p>
      {cards && (
        <p class="row">
          {smallHand([...cards])}
          <span class="expression">{sum}</span>
        </p>
      )}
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
