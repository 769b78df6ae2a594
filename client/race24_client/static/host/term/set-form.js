// The form that sets homework.

import { SIGNS } from "../../board/arithmetic.js";
import { explain, t } from "../../lang/i18n.js";
import { sendCommand } from "../../net/connection.js";
import { startOf } from "../../room/progress/formats.js";
import { difficultyField } from "../../rules/fields.js";
import { dealsFractions, FRACTIONS, ruleSetOf } from "../../rules/rule-sets.js";
import { serverInfo } from "../../state/store.js";
import { choices, numberField } from "../../ui/forms.js";
import { Form, problem, textField } from "../../ui/parts.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { OwnHands } from "../own-hands.js";
import { aWeekOn, dayOf, endOf } from "./days.js";
import { dueFields } from "./set-parts.js";

const SOURCES = /** @type {const} */ (["levelled", "same", "own", "missed"]);

/**
 * By room, as she may go off to make cards with the form half filled. Only what she changed is kept:
 * a tab may stay open until last week's "a week on" is today.
 * @type {Map<string, Partial<SetDraft>>}
 */
const unsent = new Map();

/** @returns {SetDraft} */
const blank = () => ({
  source: "levelled",
  difficulty: "easy",
  hands: null,
  count: 10,
  title: "",
  due: aWeekOn(),
});

/** It names every setting that picks hands, or the last lesson's would apply.
 * @param {SetDraft} draft @returns {Command} */
function assignment({ source, difficulty, hands, count, title, due }) {
  const dealing =
    source === "same" && (dealsFractions({ difficulty }) ? FRACTIONS : { difficulty });
  return {
    type: "assign",
    count: hands?.length ?? count,
    title,
    due_at: endOf(due),
    missed_since: source === "missed" ? startOf(dayOf(Date.now())) : null,
    settings: {
      levelled: source === "levelled",
      hands,
      difficulty: "any",
      ...dealing,
    },
  };
}

/** House rules carry over, so she is told of them. @param {Rules} rules */
function rulesNote({ target, cards, max_value: highest, ops, whole }) {
  if (ruleSetOf({ target, cards, max_value: highest, ops, whole }) === "classic") return null;
  const signs = [...ops].map((op) => SIGNS[op]).join(" ");
  return html`<p class="muted">
    ${t("term.form.rules", { target, cards, highest, signs })}${whole && ` · ${t("summary.whole")}`}
  </p>`;
}

/** @param {{room: Room, notes: View, onAssigned: (set: number) => void}} props */
export function SetForm({ room, notes, onAssigned }) {
  const [changed, setChanged] = useState(unsent.get(room.code) ?? {});
  const draft = { ...blank(), ...changed };
  const [fault, setFault] = useState(/** @type {string | null} */ (null));
  const [busy, setBusy] = useState(false);
  useEffect(() => void unsent.set(room.code, { ...changed, hands: null }), [changed]);
  const change = (/** @type {Partial<SetDraft>} */ more) => {
    setChanged((old) => ({ ...old, ...more }));
    setFault(null);
  };
  const { source, hands } = draft;
  const { limits } = serverInfo();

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
    setFault(explain(reply.refusal, room.settings.target));
  };

  return html`<${Form} class="box stack set-form" onSubmit=${submit}>
    <h2>${t("term.form.title")}</h2>
    ${choices(
      t("term.source"),
      source,
      SOURCES.map((name) => [name, t(`term.source.${name}`), t(`term.source.${name}.text`)]),
      (source) => change({ source, hands: null }),
    )}
    ${
      source === "own" &&
      html`<${OwnHands} rules=${{ ...room.settings, hands }}
        onHands=${(/** @type {number[][] | null} */ hands) => change({ hands })} />`
    }
    <div class="fields">
      ${source === "same" && difficultyField(draft.difficulty, ({ difficulty }) => change({ difficulty }), true)}
      ${
        source !== "own" &&
        numberField(
          t(source === "missed" ? "term.form.most" : "set.rounds"),
          draft.count,
          limits.settings.rounds,
          (count) => change({ count }),
        )
      }
      ${textField(t("term.form.name"), draft.title, (title) => change({ title }), { maxlength: limits.title_length })}
    </div>
    ${dueFields(draft.due, (due) => change({ due }))}
    ${source !== "missed" && rulesNote(room.settings)}${notes}${problem(fault)}
    <button class="primary" aria-disabled=${busy}>${t("term.form.assign")}</button>
  <//>`;
}
