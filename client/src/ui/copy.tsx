// Copying text, also over plain HTTP.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { toast } from "./feedback.tsx";
import { icon } from "./icons.tsx";
export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    const focused = document.activeElement as HTMLElement;
    const field = Object.assign(document.createElement("textarea"), { value: text });
    Object.assign(field, { readOnly: true, className: "unseen" });
    document.body.append(field);
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}

/** @param props `leads` makes it the screen's main action. */
export function CopyButton({
  text,
  label,
  leads,
}: {
  text: string;
  label: string;
  leads?: boolean;
}) {
  const [refused, setRefused] = useState(false);
  const onClick = async () => {
    const copied = await copy(text);
    setRefused(!copied);
    toast(t(copied ? "copy.done" : "copy.failed"));
  };
  return (
    <>
      <button type="button" class={leads ? "primary" : undefined} onClick={onClick}>
        {icon("copy")}
        {label}
      </button>
      {refused && <input readonly value={text} aria-label={label} />}
    </>
  );
}
