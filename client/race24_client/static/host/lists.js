// What lists of names and of hands share: the server reads them, and no line goes unmentioned.

import { explain, t } from "../lang/i18n.js";
import { Connection } from "../net/connection.js";
import { request } from "../net/http.js";
import { serverInfo } from "../state/store.js";
import { selectField } from "../ui/forms.js";
import { problem } from "../ui/parts.js";
import { html, useEffect, useState } from "../vendor/preact.js";

const TYPING_MS = 300;
const SHOWN_LINES = 20;
const REF_BYTES = 32;

/** The server closes a socket that sends more at once. @param {Outgoing} message */
export const isTooLong = (message) =>
  new Blob([JSON.stringify(message)]).size + REF_BYTES > serverInfo().limits.list_bytes;

/**
 * Asks on a socket of its own, since there may be no room yet.
 * @param {Outgoing} question @param {(answer: Hands | Names | Refusal) => void} onAnswer
 */
function ask(question, onAnswer) {
  const answer = (/** @type {Hands | Names | Refusal} */ message) => {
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

/**
 * The answer to this very question, once the typing has stopped: never that to an earlier one.
 * @template {Hands | Names} Answer
 * @param {Outgoing | null} question @returns {Answer | Refusal | null}
 */
export function useReading(question) {
  const [reply, setReply] = useState({ about: "", answer: /** @type {unknown} */ (null) });
  const about = JSON.stringify(question);
  useEffect(() => {
    if (!question) return;
    const settle = (/** @type {unknown} */ answer) => setReply({ about, answer });
    if (isTooLong(question)) return settle({ code: "list_too_long" });
    /** @type {Connection | undefined} */
    let connection;
    const timer = setTimeout(() => (connection = ask(question, settle)), TYPING_MS);
    return () => {
      clearTimeout(timer);
      connection?.close();
    };
  }, [about]);
  return reply.about === about ? /** @type {Answer | Refusal} */ (reply.answer) : null;
}

/** @param {number} count */
const andMore = (count) => count > SHOWN_LINES && t("andMore", { n: count - SHOWN_LINES });

/** @param {LineProblem} fault */
function whyNot(fault) {
  if (fault.needs_fraction) return t("own.needsFraction");
  if (fault.code === "bad_name") return t("list.badName");
  if (!["bad_cards", "card_too_big"].includes(fault.code)) return explain(fault);
  return t("own.badCard", { max: serverInfo().limits.settings.max_value[1] });
}

/** @param {Hands | Names} read */
export const lineProblems = ({ problems }) =>
  html`${problems
    .slice(0, SHOWN_LINES)
    .map((fault) =>
      problem(
        `${t("own.line", { line: fault.line, text: fault.text.slice(0, 40) })} ${whyNot(fault)}`,
      ),
    )}
    ${problem(andMore(problems.length))}`;

/** @param {Hands} read */
export const skippedLines = ({ skipped }) =>
  skipped.length > 0 &&
  html`<details class="skipped-lines">
    <summary>${t("lines.skipped", { n: skipped.length })}</summary>
    <ul>
      ${skipped.slice(0, SHOWN_LINES).map(({ line, text }) => html`<li>${t("lines.line", { line, text })}</li>`)}
    </ul>
    ${andMore(skipped.length)}
  </details>`;

/** @param {File} file @returns {Promise<Page[]>} */
async function pagesOf(file) {
  if (file.size > serverInfo().limits.file_bytes) throw { code: "file_too_big" };
  const { pages } = await (await request("api/table", null, { method: "POST", body: file })).json();
  if (!pages.some((/** @type {Page} */ page) => page.text.trim())) throw { code: "empty_file" };
  return pages;
}

/** A file's text goes into the box, to be seen and corrected there.
 * @param {{label: string, onText: (text: string) => void}} props */
export function ListFile({ label, onText }) {
  const [opened, setOpened] = useState(/** @type {{pages: Page[], page: Page} | null} */ (null));
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const show = (/** @type {Page[]} */ pages, page = pages[0]) => {
    setOpened({ pages, page });
    onText(page.text);
  };
  const open = async (/** @type {FieldEvent} */ { currentTarget: input }) => {
    const file = input.files?.[0];
    setRefusal(null);
    if (file) await pagesOf(file).then(show, setRefusal);
    input.value = "";
  };
  const encoding = opened?.page.guessed_encoding;
  return html`<label class="field">
      <span>${label}</span>
      <input type="file" accept=".csv,.tsv,.txt,.md,.xlsx,.xls,.ods,.htm,.html,.xml,text/*" onChange=${open} />
    </label>
    ${problem(refusal && explain(refusal))}
    ${encoding && html`<p class="muted">${t("lines.encoding", { encoding })}</p>`}
    ${
      opened &&
      opened.pages.length > 1 &&
      selectField(
        t("lines.sheet"),
        opened.page,
        opened.pages.map((page) => [page, page.name]),
        (page) => show(opened.pages, page),
      )
    }`;
}
