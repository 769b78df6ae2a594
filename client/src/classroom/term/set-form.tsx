// The form that sets homework.

import { useEffect, useState } from "preact/hooks";
import { SIGNS } from "../../board/arithmetic.ts";
import type { Hand } from "../../board/types.ts";
import { startOf } from "../../lang/formats.ts";
import { botName, t } from "../../lang/i18n.ts";
import { explain } from "../../lang/refusals.ts";
import { sendCommand } from "../../net/connection.ts";
import type { Settings } from "../../net/protocol.ts";
import type { Command } from "../../net/types.ts";
import type { Room } from "../../room/types.ts";
import { deckFields, difficultyField } from "../../rules/fields.tsx";
import {
  type Deck,
  dealsFractions,
  deckOf,
  FRACTIONS,
  type Rules,
  rulesOf,
} from "../../rules/rule-sets.ts";
import { OwnHands } from "../../setup/own-hands.tsx";
import { serverInfo } from "../../state/server.ts";
import { checkField, choices, fold, numberField } from "../../ui/forms.tsx";
import { Form, problem, textField, type View } from "../../ui/parts.tsx";
import { aWeekOn, dayOf, endOf } from "./days.ts";
import { dueFields } from "./set-parts.tsx";

/** A set that is not assigned yet. `due` is a day such as 2026-09-01, or null for no date. */
type SetDraft = {
  source: "levelled" | "same" | "own" | "missed";
  difficulty: Settings["difficulty"];
  hands: Hand[] | null;
  /** Null keeps the room's rules. */
  deck: Deck | null;
  /** None is everybody. */
  seats: string[];
  count: number;
  title: string;
  due: string | null;
};

const SOURCES = ["levelled", "same", "own", "missed"] as const;

/**
 * By room, as she may go off to make cards with the form half filled. Only what she changed is kept:
 * a tab may stay open until last week's "a week on" is today.
 */
const unsent = new Map<string, Partial<SetDraft>>();

const blank = (): SetDraft => ({
  source: "levelled",
  difficulty: "easy",
  hands: null,
  deck: null,
  seats: [],
  count: 10,
  title: "",
  due: aWeekOn(),
});

/** It names every setting that picks hands, or the last lesson's would apply. */
function assignment(draft: SetDraft): Command {
  const { source, difficulty, hands, count, title, due, deck, seats } = draft;
  const dealing =
    source === "same" && (dealsFractions({ difficulty }) ? FRACTIONS : { difficulty });
  return {
    type: "assign",
    count: hands?.length ?? count,
    title,
    due_at: endOf(due),
    missed_since: source === "missed" ? startOf(dayOf(Date.now())) : null,
    seats: seats.length ? seats : null,
    settings: {
      ...(deck && rulesOf(deck)),
      levelled: source === "levelled",
      hands,
      difficulty: "any",
      ...dealing,
    },
  };
}

/** House rules carry over, so she is told of them. */
function rulesNote(rules: Rules) {
  const { target, cards, max_value: highest, ops, whole } = rules;
  if (deckOf(rules)) return null;
  const signs = [...ops].map((op) => SIGNS[op]).join(" ");
  return (
    <p class="muted">
      {t("term.form.rules", { target, cards, highest, signs })}
      {whole && ` · ${t("summary.whole")}`}
    </p>
  );
}

/** So that different pupils can be given different decks, one set for each. */
function pupilFields(room: Room, chosen: string[], choose: (seats: string[]) => void) {
  const pupils = room.seats.filter(({ id, name }) => name && !botName(name) && id !== room.you);
  const boxes = pupils.map(({ id, name }) =>
    checkField(name, chosen.includes(id), (isOn) =>
      choose(isOn ? [...chosen, id] : chosen.filter((other) => other !== id)),
    ),
  );
  const title = chosen.length
    ? t("term.form.forSome", { n: chosen.length })
    : t("term.form.forAll");
  return pupils.length > 1 && fold(title, <div class="row">{boxes}</div>);
}

export function SetForm({
  room,
  notes,
  onAssigned,
}: {
  room: Room;
  notes: View;
  onAssigned: (set: number) => void;
}) {
  const [changed, setChanged] = useState(unsent.get(room.code) ?? {});
  const draft = { ...blank(), ...changed };
  const [fault, setFault] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  useEffect(() => void unsent.set(room.code, { ...changed, hands: null }), [changed]);
  const change = (more: Partial<SetDraft>) => {
    setChanged((old) => ({ ...old, ...more }));
    setFault(null);
  };
  const { source, hands } = draft;
  const { limits } = serverInfo();
  const rules = draft.deck ? rulesOf(draft.deck) : room.settings;
  const pickDeck = ({ deck }: Partial<Settings>) =>
    change({
      deck,
      ...(dealsFractions({ difficulty: draft.difficulty }) && { difficulty: "easy" }),
    });

  const submit = async () => {
    if (busy) return;
    if (source === "own" && !hands) return setFault(t("term.form.noHands"));
    setBusy(true);
    const reply = await sendCommand(assignment(draft));
    if (reply.ok) {
      unsent.delete(room.code);
      return onAssigned(Number(reply.set));
    }
    setBusy(false);
    setFault(explain(reply.refusal, rules.target));
  };

  return (
    <Form class="box stack set-form" onSubmit={submit}>
      <h2>{t("term.form.title")}</h2>
      {choices(
        t("term.source"),
        source,
        SOURCES.map((name) => [name, t(`term.source.${name}`), t(`term.source.${name}.text`)]),
        (source) => change({ source, hands: null }),
      )}
      {source !== "missed" && deckFields({ ...rules, difficulty: "any" }, pickDeck, "easy")}
      {source === "own" && (
        <OwnHands
          rules={{ ...rules, hands }}
          onHands={(hands: Hand[] | null) => change({ hands })}
        />
      )}
      <div class="fields">
        {source === "same" &&
          difficultyField(
            draft.difficulty,
            ({ difficulty }) => change({ difficulty }),
            true,
            rules.deck,
          )}
        {source !== "own" &&
          numberField(
            t(source === "missed" ? "term.form.most" : "set.rounds"),
            draft.count,
            limits.settings.rounds,
            (count) => change({ count }),
          )}
        {textField(t("term.form.name"), draft.title, (title) => change({ title }), {
          maxlength: limits.title_length,
        })}
      </div>
      {dueFields(draft.due, (due) => change({ due }))}
      {source !== "missed" && rulesNote(rules)}
      {pupilFields(room, draft.seats, (seats) => change({ seats }))}
      {notes}
      {problem(fault)}
      <button class="primary" aria-disabled={busy}>
        {t("term.form.assign")}
      </button>
    </Form>
  );
}
