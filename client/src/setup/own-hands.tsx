// The host's own hands: pasted or from a file, and checked line by line by the server.

import { useEffect, useRef, useState } from "preact/hooks";
import { smallHand } from "../board/small.tsx";
import type { Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import type { Hands } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import type { Rules, SettingsDraft } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { deviceStorage } from "../state/storage.ts";
import { problem } from "../ui/parts.tsx";
import { ListFile, lineProblems, skippedLines, useReading } from "./lists.tsx";

const findings = (read: Hands) => (
  <>
    <p role="status">
      <b>{t("own.kept", { n: read.hands.length })}</b>
      {read.problems.length > 0 && ` ${t("own.skipped", { n: read.problems.length })}`}
    </p>
    {lineProblems(read)}
    {skippedLines(read)}
    <ul class="own-hands">
      {read.hands.map(({ cards, grade }) => (
        <li>
          {smallHand(cards)}
          <span class="tag">{t(`difficulty.${grade}`)}</span>
        </li>
      ))}
    </ul>
  </>
);

export function OwnHands({
  rules,
  onHands,
}: {
  rules: Rules & Partial<SettingsDraft>;
  onHands: (hands: Hand[] | null) => void;
}) {
  const [text, setText] = useState<string | null>(null);
  const { deck, target, cards, ops, whole, no_negatives } = rules;
  // The highest card of random hands does not bind the host's own.
  const settings = {
    target,
    cards,
    ops,
    whole,
    deck,
    no_negatives,
    max_value: serverInfo().limits.settings.max_value[1],
  };
  const hasText = Boolean(text?.trim());
  const answer: Hands | Refusal | null = useReading(
    text && hasText ? { type: "read_hands", text, settings } : null,
  );
  const kept = answer && "hands" in answer ? answer.hands : [];

  // When another part of the form drops or replaces the hands, the box must not go on showing them.
  const given = useRef<Hand[] | null>(null);
  useEffect(() => {
    if ((rules.hands ?? null) === given.current) return;
    given.current = null;
    setText(null);
  }, [rules.hands]);

  const verdicts = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (text === null || (hasText && !answer)) return;
    given.current = kept.length ? kept.map((hand) => hand.cards) : null;
    onHands(given.current);
    const firstLines = [...(verdicts.current?.querySelectorAll(":scope > p") ?? [])].slice(0, 3);
    firstLines.pop()?.scrollIntoView({ block: "nearest" });
  }, [answer, hasText]);

  // The server keeps the hands from everybody, the host included, so this device keeps the list.
  const last = deviceStorage.get("hands", "");
  const write = (typed: string) => {
    setText(typed);
    if (typed.trim()) deviceStorage.set("hands", typed);
  };

  // The form must not go off with other hands than those in the box.
  const isGiven =
    kept.length > 0 && String(given.current) === String(kept.map((hand) => hand.cards));
  const objection =
    !hasText || isGiven ? "" : t(answer && !kept.length ? "own.none" : "own.checking");
  return (
    <>
      <label class="field">
        <span>{t("own.label")}</span>
        <textarea
          rows={4}
          value={text ?? ""}
          placeholder={"4 6 7 8\nA 2 3 Q"}
          spellcheck={false}
          ref={(box: HTMLTextAreaElement | null) => box?.setCustomValidity(objection)}
          onInput={(event) => write(event.currentTarget.value)}
        />
      </label>
      <div class="stack" ref={verdicts}>
        {answer && ("hands" in answer ? findings(answer) : problem(explain(answer)))}
      </div>
      {!text && last && (
        <button type="button" onClick={() => setText(last)}>
          {t("own.last")}
        </button>
      )}
      <ListFile label={t("own.file")} onText={write} />
    </>
  );
}
