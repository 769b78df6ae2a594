// A worksheet to print, with its answer key on a page of its own.

import { useEffect, useRef, useState } from "preact/hooks";
import { sheetPages } from "../board/sheet.tsx";
import type { Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson, queryOf } from "../net/http.ts";
import type { Settings, Sheet } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { deckFields, difficultyField, ruleFields } from "../rules/fields.tsx";
import { CLASSIC } from "../rules/rule-sets.ts";
import { OwnHands } from "../setup/own-hands.tsx";
import { serverInfo } from "../state/server.ts";
import { fold, numberField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form, problem } from "../ui/parts.tsx";

const TYPING_MS = 300;

type Reply = { order: object; outcome: Sheet | Refusal };

function repeatsNote({ hands }: Sheet) {
  const n = new Set(hands.map(({ cards }) => String([...cards].sort()))).size;
  return n < hands.length && <p class="muted">{t("sheet.repeats", { n })}</p>;
}

const handsText = (hands: Hand[] | null) => hands?.map((hand) => hand.join("_")).join(",") ?? "";

function useWindowKeys(onKey: (event: KeyboardEvent) => void) {
  const latest = useRef(onKey);
  latest.current = onKey;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => latest.current(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export function Worksheet() {
  const difficulty = "easy" as Settings["difficulty"];
  const [order, setOrder] = useState({
    draft: { ...CLASSIC, count: 16, difficulty, hands: null as Hand[] | null },
    waitMs: 0,
  });
  const [reply, setReply] = useState<Reply | null>(null);
  const { draft } = order;
  const change = (more: object) => setOrder({ draft: { ...draft, ...more }, waitMs: TYPING_MS });
  const dealAgain = () => setOrder({ draft, waitMs: 0 });

  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await getJson<Sheet>(
        `api/worksheet?${queryOf({ ...draft, hands: handsText(draft.hands) })}`,
      ).catch((refusal: Refusal) => refusal);
      if (wanted) setReply({ order, outcome });
    }, order.waitMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [order]);

  // A sheet that the form no longer describes is not on the page, so nothing can print it.
  const outcome = reply?.order === order ? reply.outcome : null;
  const sheet = outcome && "hands" in outcome ? outcome : null;
  const refusal = outcome && "code" in outcome ? outcome : null;

  const printIsDue = useRef(false);
  const printSheet = () => {
    printIsDue.current = !outcome;
    if (sheet) print();
  };
  useEffect(() => {
    if (printIsDue.current) printSheet();
  }, [outcome]);
  useWindowKeys((event) => {
    if (sheet || event.key?.toLowerCase() !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    printSheet();
  });

  return (
    <section class="column">
      <Form class="stack unprinted" onSubmit={dealAgain}>
        <h1>{t("sheet.title")}</h1>
        {deckFields(draft, change, "easy")}
        <div class={draft.hands ? undefined : "fields"} hidden={Boolean(draft.hands)}>
          {difficultyField(draft.difficulty, change, true, draft.deck)}
          {numberField(
            t("set.rounds"),
            draft.count,
            [1, serverInfo().limits.worksheet_hands],
            (count) => change({ count }),
          )}
        </div>
        <details class="box">
          <summary>{t("rules.house")}</summary>
          <div class="stack">{ruleFields(draft, change)}</div>
        </details>
        {fold(t("own.title"), <OwnHands rules={draft} onHands={(hands) => change({ hands })} />)}
        {sheet && !draft.hands && repeatsNote(sheet)}
        {problem(refusal && explain(refusal, draft.target))}
        <div class="row">
          <button type="button" class="primary" onClick={printSheet}>
            {icon("print")}
            {t("print")}
          </button>
          <button>
            {icon("restart")}
            {t("sheet.deal")}
          </button>
        </div>
      </Form>
      {sheet
        ? sheetPages({ ...sheet, ops: draft.ops })
        : !refusal && <p class="loading">{t("load.waiting")}</p>}
    </section>
  );
}
