// Opens the file of a class that was saved on another computer, or earlier on this one.

import { useState } from "preact/hooks";
import { addressIn } from "../door/pasted.ts";
import { moment } from "../lang/formats.ts";
import { language, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { request } from "../net/http.ts";
import type { Refusal } from "../net/types.ts";
import { enterAsHost } from "../room/kept-rooms.ts";
import { useCreateKey } from "../setup/create-key.ts";
import { serverInfo } from "../state/server.ts";
import { keptSeats, randomKey } from "../state/storage.ts";
import { type FieldEvent, Form, problem } from "../ui/parts.tsx";

/** The server's limit. It cuts a longer upload off, which a browser may report as no connection. */
const MOST_MB = 32;
const HEAD_BYTES = 4096;

type Chosen = {
  file: File;
  /** It makes a second try come to the same room, if an answer was lost. */
  key: string;
  /** This browser's, if it hosts the file's class. */
  token: string | undefined;
  savedAt: number;
  /** Its address, if this is the file of a host link. */
  hostLink: string | null;
};

/** A class's file names its date and its room's code near its start. */
async function glanceAt(file: File): Promise<Chosen> {
  const head = await file.slice(0, HEAD_BYTES).text();
  const field = (name: string) => head.match(`"${name}":\\s*"([^"]*)"`)?.[1] ?? "";
  const address = /^\s*<!doctype html/i.test(head) ? addressIn(head) : null;
  return {
    file,
    key: randomKey(),
    token: keptSeats().find(({ room, host }) => host && room === field("code"))?.token,
    savedAt: Date.parse(field("made_at")) || file.lastModified,
    hostLink: address?.includes("/host/") ? address : null,
  };
}

function whyNot(refusal: Refusal) {
  const { code, message } = refusal;
  if (code !== "bad_file" && code !== "file_too_big") return explain(refusal);
  // Only the server knows what is wrong with the file, and it says so in plain English.
  const exact = language() === "en" && message;
  if (code === "file_too_big") return exact || t("file.tooBig", { n: MOST_MB });
  return `${exact || t("file.bad")} ${t("file.again")}`;
}

export function OpenClass() {
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [isAsking, setAsking] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const createKey = useCreateKey(refusal);

  const choose = async ({ currentTarget: input }: FieldEvent) => {
    const file = input.files?.[0];
    setChosen(null);
    setRefusal(null);
    setAsking(false);
    if (file) await glanceAt(file).then(setChosen, () => setRefusal({ code: "bad_file" }));
  };

  async function open(replace: boolean) {
    if (!chosen || isBusy) return;
    const { file, key, token, hostLink } = chosen;
    if (hostLink) return location.replace(hostLink);
    setAsking(false);
    setRefusal(null);
    setBusy(true);
    try {
      if (file.size > MOST_MB * 2 ** 20) throw { code: "file_too_big" };
      const headers = {
        "X-Race24-Key": key,
        "X-Race24-Create-Key": encodeURIComponent(createKey.take() ?? ""),
      };
      const path = replace ? "api/class-file?replace=true" : "api/class-file";
      enterAsHost(
        await (await request(path, token, { method: "POST", body: file, headers })).json(),
      );
    } catch (failure) {
      const refused = failure as Refusal;
      const mayReplace = !replace && (token || serverInfo().owner);
      if (refused.code === "room_exists" && mayReplace) setAsking(true);
      else setRefusal(refused);
      setBusy(false);
    }
  }

  const question = chosen && (
    <div class="confirm">
      <p role="alert">
        {t("file.replace.sure", { date: moment(chosen.savedAt, { year: "numeric" }) })}
      </p>
      <button type="button" class="danger" onClick={() => open(true)}>
        {t("file.replace")}
      </button>
      <button type="button" onClick={() => setAsking(false)}>
        {t("cancel")}
      </button>
    </div>
  );
  return (
    <Form class="column" onSubmit={() => open(false)}>
      <h1>{t("file.open")}</h1>
      <p>{t("file.open.text")}</p>
      <label class="field">
        <span>{t("file.choose")}</span>
        <input type="file" required onChange={choose} />
      </label>
      {createKey.field} {problem(refusal && whyNot(refusal))}
      <div class="row">
        <button class="primary" aria-disabled={isBusy || !chosen}>
          {t(isBusy ? "file.opening" : "file.do")}
        </button>
        {isAsking && question}
      </div>
    </Form>
  );
}
