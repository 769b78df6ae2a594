// The box that takes a room's code, a card or a link.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { forPlayers } from "../later/lazy.tsx";
import { reloadWhenPossible } from "../net/reloading.ts";
import { plainCode } from "../room/entry.ts";
import { Form, problem, textField } from "../ui/parts.tsx";
/**
 * It takes any of the game's links and codes.
 * @param props `card` goes with the room's code that is typed.
 */
export function CodeForm({ typed = "", card }: { typed?: string; card?: string }) {
  const [code, setCode] = useState(typed);
  const [fault, setFault] = useState<Phrase | null>(null);
  const go = async () => {
    const text = card ? `${code} ${card}` : code;
    try {
      const address = plainCode(text) || (await forPlayers.load()).addressIn(text);
      setFault(address ? null : "join.unread");
      if (address) location.hash = address;
    } catch {
      setFault("load.retrying");
      reloadWhenPossible();
    }
  };
  const attributes = { class: "code-input", autocapitalize: "characters", required: true };
  return (
    <>
      <Form class="code-form" onSubmit={go}>
        {textField(t("invite.code"), code, setCode, {
          ...attributes,
          enterkeyhint: "go",
          placeholder: "ABC DEF",
        })}
        <button class="primary">{t("join")}</button>
      </Form>
      {problem(fault && t(fault))}
    </>
  );
}
