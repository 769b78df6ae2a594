// Pieces that the teacher's pages share.

import "./term.css";
import { language, t } from "../../lang/i18n.ts";
import type { Phrase } from "../../lang/phrases.ts";
import type { Room } from "../../room/types.ts";
import { baseAddress } from "../../state/server.ts";
import { icon } from "../../ui/icons.tsx";
import type { View } from "../../ui/parts.tsx";
import { isLocal } from "./reach.ts";

export const backRow = (onBack: () => void, tools?: View) => (
  <div class="row unprinted">
    <button onClick={onBack}>
      {icon("back")}
      {t("back")}
    </button>
    {tools}
  </div>
);

/** A class list keeps her register's order. The order in which pupils first joined helps nobody. */
export const inOrder: <T extends { name: string }>(room: Room, pupils: T[]) => T[] = (
  room,
  pupils,
) =>
  room.class_list
    ? pupils
    : [...pupils].sort((a, b) => a.name.localeCompare(b.name, language(), { numeric: true }));

export const printButton = () => (
  <button onClick={() => print()}>
    {icon("print")}
    {t("print")}
  </button>
);

export const caution = (body: View) => (
  <div class="caution unprinted" role="note">
    {icon("warn")}
    <div>{body}</div>
  </div>
);

/** She must know before she promises anything for home. */
export function homeWarning(advice: Phrase) {
  const address = baseAddress();
  return (
    isLocal(address) &&
    caution(
      <>
        <p>
          <b>{t("term.reach", { address: new URL(address).host })}</b>
        </p>
        <p>{t(advice)}</p>
        <details>
          <summary>{t("term.reach.how")}</summary>
          {t("term.reach.docs")}
        </details>
      </>,
    )
  );
}
