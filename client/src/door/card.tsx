// A pupil's card: the field for its code, at the door and after a card has stopped working.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson } from "../net/http.ts";
import type { RoomInfo } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { connectionStatus } from "../room/commands.ts";
import { join, watch } from "../room/entry.ts";
import { Form, notice, problem, textField } from "../ui/parts.tsx";
import { codesIn } from "./pasted.ts";
import { useRoomNews } from "./room-news.ts";

export function CardForm({
  onCode,
  refusal,
  leads,
}: {
  onCode: (card: string) => void;
  refusal: Refusal | null;
  leads?: boolean;
}) {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (refusal) field.current?.focus();
  }, [refusal]);
  // The card's whole link may have been pasted.
  const submit = () => onCode(codesIn(typed).card || typed);
  const attributes = {
    ref: field,
    class: "code-input",
    autocapitalize: "characters",
    required: true,
  };
  return (
    <Form class="stack" onSubmit={submit}>
      {textField(t("mycard.code"), typed, setTyped, {
        ...attributes,
        enterkeyhint: "go",
        placeholder: "ABCD EFGH",
      })}
      {problem(refusal && explain(refusal))}
      <button class={leads ? "primary" : undefined}>{t("mycard.use")}</button>
    </Form>
  );
}

export function DoorCard({
  info: { room, cards, waits_for_host: waits },
  refusal,
}: {
  info: RoomInfo;
  refusal: Refusal | null;
}) {
  if (!cards) return <p class="muted">{t("mycard.none")}</p>;
  const onCode = (card: string) => connectionStatus() === "idle" && join(room, { card });
  return (
    <>
      <h2>{t("mycard.or")}</h2>
      <CardForm onCode={onCode} refusal={refusal} leads={waits} />
    </>
  );
}

/** Somebody who came to watch a class, whose teacher is away. */
export function WaitingWatcher({ code }: { code: string }) {
  const [info, setInfo] = useState<RoomInfo | null>(null);
  useEffect(() => void getJson<RoomInfo>(`api/rooms/${code}`).then(setInfo, () => null), [code]);
  useRoomNews(code, (news) => (news.waits_for_host ? setInfo(news) : watch(code)));
  const onCode = (card: string) => {
    location.hash = `${code}/card/${card}`;
  };
  return notice(
    t("away.title"),
    <>
      <p class="pulse" role="status">
        {t("away.text")}
      </p>
      {info?.cards && (
        <div class="paper stack">
          <h2>{t("mycard.or")}</h2>
          <CardForm onCode={onCode} refusal={null} />
        </div>
      )}
    </>,
  );
}
