// What lists of names and of hands share: the server reads them, and no line goes unmentioned.

import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { Connection } from "../net/connection.ts";
import { request } from "../net/http.ts";
import type { Hands, LineProblem, Names, Outgoing, Page } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { serverInfo } from "../state/server.ts";
import { selectField } from "../ui/forms.tsx";
import { type FieldEvent, problem } from "../ui/parts.tsx";

const TYPING_MS = 300;
const SHOWN_LINES = 20;
const REF_BYTES = 32;

/** The server closes a socket that sends more at once. */
export const isTooLong = (message: Outgoing) =>
  new Blob([JSON.stringify(message)]).size + REF_BYTES > serverInfo().limits.list_bytes;

/** Asks on a socket of its own, since there may be no room yet. */
function ask(question: Outgoing, onAnswer: (answer: Hands | Names | Refusal) => void) {
  const answer = (message: Hands | Names | Refusal) => {
    connection.close();
    onAnswer(message);
  };
  const connection = new Connection({
    greeting: () => [question],
    onMessage: (message) =>
      (message.type === "hands" || message.type === "names" || message.type === "error") &&
      answer(message),
    onStatus: (status) => !["connecting", "open"].includes(status) && answer({ code: "offline" }),
    onEnd: () => answer({ code: "offline" }),
  });
  return connection;
}

/** The answer to this very question, once the typing has stopped: never that to an earlier one. */
export function useReading<Answer extends Hands | Names>(
  question: Outgoing | null,
): Answer | Refusal | null {
  const [reply, setReply] = useState({ about: "", answer: null as unknown });
  const about = JSON.stringify(question);
  useEffect(() => {
    if (!question) return;
    const settle = (answer: unknown) => setReply({ about, answer });
    if (isTooLong(question)) return settle({ code: "list_too_long" });
    let connection: Connection | undefined;
    const timer = setTimeout(() => (connection = ask(question, settle)), TYPING_MS);
    return () => {
      clearTimeout(timer);
      connection?.close();
    };
  }, [about]);
  return reply.about === about ? (reply.answer as Answer | Refusal) : null;
}

const andMore = (count: number) => count > SHOWN_LINES && t("andMore", { n: count - SHOWN_LINES });

function whyNot(fault: LineProblem) {
  if (fault.needs_fraction) return t("own.needsFraction");
  if (fault.code === "bad_name") return t("list.badName");
  if (!["bad_cards", "card_too_big"].includes(fault.code)) return explain(fault);
  return t("own.badCard", { max: serverInfo().limits.settings.max_value[1] });
}

export const lineProblems = ({ problems }: Hands | Names) => (
  <>
    {problems
      .slice(0, SHOWN_LINES)
      .map((fault) =>
        problem(
          `${t("own.line", { line: fault.line, text: fault.text.slice(0, 40) })} ${whyNot(fault)}`,
        ),
      )}
    {problem(andMore(problems.length))}
  </>
);

export const skippedLines = ({ skipped }: Hands) =>
  skipped.length > 0 && (
    <details class="skipped-lines">
      <summary>{t("lines.skipped", { n: skipped.length })}</summary>
      <ul>
        {skipped.slice(0, SHOWN_LINES).map(({ line, text }) => (
          <li>{t("lines.line", { line, text })}</li>
        ))}
      </ul>
      {andMore(skipped.length)}
    </details>
  );

async function pagesOf(file: File): Promise<Page[]> {
  if (file.size > serverInfo().limits.file_bytes) throw { code: "file_too_big" };
  const { pages } = await (await request("api/table", null, { method: "POST", body: file })).json();
  if (!pages.some((page: Page) => page.text.trim())) throw { code: "empty_file" };
  return pages;
}

/** A file's text goes into the box, to be seen and corrected there. */
export function ListFile({ label, onText }: { label: string; onText: (text: string) => void }) {
  const [opened, setOpened] = useState<{ pages: Page[]; page: Page } | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const show = (pages: Page[], page = pages[0]) => {
    setOpened({ pages, page });
    onText(page.text);
  };
  const open = async ({ currentTarget: input }: FieldEvent) => {
    const file = input.files?.[0];
    setRefusal(null);
    if (file) await pagesOf(file).then(show, setRefusal);
    input.value = "";
  };
  const encoding = opened?.page.guessed_encoding;
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input
          type="file"
          accept=".csv,.tsv,.txt,.md,.xlsx,.xls,.ods,.htm,.html,.xml,text/*"
          onChange={open}
        />
      </label>
      {problem(refusal && explain(refusal))}
      {encoding && <p class="muted">{t("lines.encoding", { encoding })}</p>}
      {opened &&
        opened.pages.length > 1 &&
        selectField(
          t("lines.sheet"),
          opened.page,
          opened.pages.map((page) => [page, page.name]),
          (page) => show(opened.pages, page),
        )}
    </>
  );
}
