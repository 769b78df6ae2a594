// Addresses that do not name a room outright: one that was mangled on its way, and a card's letters.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import type { Refusal } from "../net/types.ts";
import { state } from "../state/store.ts";
import { loading, notice, problem } from "../ui/parts.tsx";
import { CodeForm } from "./code-form.tsx";
import { addressIn } from "./pasted.ts";

export function MangledAddress() {
  const address = addressIn(state.route.rest);
  useEffect(() => {
    if (address) location.replace(address);
  }, [address]);
  if (address) return loading();
  return notice(
    t("link.refused"),
    <>
      <p>{t("join.unread")}</p>
      <CodeForm />
    </>,
  );
}

/** While wrong codes come from its network, a card works only with its room's code. */
export function RefusedCard({ refusal }: { refusal: Refusal }) {
  const card = state.route.rest;
  if (refusal.code === "too_many_tries") {
    return notice(
      t("mycard.whichRoom"),
      <>
        <p>{t("mycard.whichRoom.text")}</p>
        <CodeForm card={card} />
      </>,
    );
  }
  return notice(
    t("link.refused"),
    <>
      {problem(explain(refusal))}
      <CodeForm typed={card} />
    </>,
  );
}
