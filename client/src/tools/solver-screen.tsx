// Every distinct solution of a hand, for settling arguments.

import { useRef, useState } from "preact/hooks";
import { written } from "../board/arithmetic.ts";
import { smallHand } from "../board/small.tsx";
import { thought } from "../board/telling.tsx";
import type { BoardRules } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson, queryOf } from "../net/http.ts";
import type { Solved } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { raceInProgress } from "../room/commands.ts";
import { deckField, operationFields, settingField } from "../rules/fields.tsx";
import { CLASSIC, type Rules, rulesOf } from "../rules/rule-sets.ts";
import { handAddress } from "../solo/address.ts";
import { serverInfo } from "../state/server.ts";
import { announce } from "../ui/feedback.tsx";
import { Form, problem, textField } from "../ui/parts.tsx";

type Answer = Solved & { rules: BoardRules };

type Reply = { question: string; outcome: Answer | Refusal };

const verdict = ({ solutions, target }: Solved) =>
  solutions.length ? t("ways.count", { n: solutions.length }) : t("solver.none", { target });

function solutions(answer: Answer) {
  const { cards, grade, rules } = answer;
  const limits = serverInfo().limits.settings;
  const dealable =
    cards.length >= limits.cards[0] && cards.every((card) => !(Math.abs(Number(card)) > 24));
  const deck = cards.some((card) => Math.abs(Number(card)) > limits.max_value[1])
    ? "double_digits"
    : rules.deck;
  const playable = dealable && answer.solutions.length > 0;
  return (
    <section class="box stack">
      <p class="row">
        {smallHand(cards)}
        {grade && <span class="tag">{t(`difficulty.${grade}`)}</span>}
      </p>
      <h2>{verdict(answer)}</h2>
      {answer.explanations.length > 0 && thought(cards, answer.explanations[0].solution)}
      {answer.solutions.length > 0 && (
        <ul class="solutions">
          {answer.solutions.map((way) => (
            <li class="expression">{written(way, cards)}</li>
          ))}
        </ul>
      )}
      {playable && <a href={handAddress([cards], { ...rules, deck })}>{t("solver.play")}</a>}
    </section>
  );
}

function objection(refusal: Refusal) {
  if (refusal.code === "racing") return t("ending.racing.text");
  return refusal.code === "bad_cards"
    ? `${explain(refusal)} ${t("solver.example")}`
    : explain(refusal);
}

/** What was typed and answered last, for somebody who comes back from playing that hand. */
let lastReply: Reply | null = null;
let typed = {
  cards: "",
  rules: {
    target: CLASSIC.target,
    ops: CLASSIC.ops,
    whole: false,
    no_negatives: false,
    deck: CLASSIC.deck,
  },
};

export function SolverScreen() {
  const [cards, setCards] = useState(typed.cards);
  const [rules, setRules] = useState(typed.rules);
  typed = { cards, rules };
  const [reply, setReply] = useState(lastReply);
  lastReply = reply;
  const change = (more: Partial<Rules>) => setRules({ ...rules, ...more });

  const pickDeck = ({ deck = "classic" }: Partial<Rules>) => {
    const { target, ops, whole, no_negatives } = rulesOf(deck);
    setRules({ deck, target, ops, whole, no_negatives });
  };

  // A verdict is shown only under the cards and rules that it is about.
  const question = String(queryOf({ cards, ...rules }));
  const shown = reply?.question === question && reply.outcome;
  const latest = useRef(question);
  latest.current = question;

  const solve = async () => {
    const answer: Solved | Refusal = (await raceInProgress())
      ? { code: "racing" }
      : await getJson<Solved>(`api/solve?${question}`).catch((refusal: Refusal) => refusal);
    if (latest.current !== question) return;
    setReply({ question, outcome: "code" in answer ? answer : { ...answer, rules } });
    if (!("code" in answer)) announce(verdict(answer));
  };
  const attributes = { required: true, placeholder: "3 3 8 8", class: "code-input" };
  return (
    <section class="column">
      <h1>{t("solver.title")}</h1>
      <p class="muted">{t("solver.text")}</p>
      <Form class="stack" onSubmit={solve}>
        <div class="code-form">
          {textField(t("solver.cards"), cards, setCards, attributes)}
          <button class="primary">{t("solver.solve")}</button>
        </div>
        <details class="box">
          <summary>{t("rules.house")}</summary>
          <div class="stack">
            {deckField({ ...rulesOf(rules.deck), ...rules }, pickDeck, "any")}
            {settingField("target", rules, change)}
            {operationFields(rules, change)}
          </div>
        </details>
      </Form>
      {shown && ("code" in shown ? problem(objection(shown)) : solutions(shown))}
    </section>
  );
}
