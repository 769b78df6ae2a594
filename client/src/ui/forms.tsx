// Fields and buttons that no first screen needs.

import { useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { announce } from "./feedback.tsx";
import { tilePicture } from "./icons.tsx";
import { textField, type View } from "./parts.tsx";
import "./forms.css";

export function selectField<T>(
  label: string,
  value: T,
  options: [T, string][],
  onChange: (value: T) => void,
) {
  const pick = (event: { currentTarget: HTMLSelectElement }) =>
    onChange(options[Number(event.currentTarget.value)][0]);
  return (
    <label class="field">
      <span>{label}</span>
      <select value={options.findIndex(([option]) => option === value)} onChange={pick}>
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** @param note A line below the label. */
export const checkField = (
  label: View,
  checked: boolean,
  onChange: (checked: boolean) => void,
  note?: string,
) => (
  <label class="check">
    <input
      type="checkbox"
      checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
    <span>
      {note ? (
        <>
          <b>{label}</b>
          <small>{note}</small>
        </>
      ) : (
        label
      )}
    </span>
  </label>
);

export function numberField(
  label: string,
  value: number | null,
  [min, max]: [number, number],
  onChange: (value: number) => void,
) {
  // An emptied field is NaN, so that a redraw does not put a digit back under the typist.
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        inputmode="numeric"
        required
        min={min}
        max={max}
        value={Number.isNaN(value) ? "" : (value ?? "")}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** @param value A day such as 2026-09-01, or nothing. */
export const dateField = (
  label: string,
  value: string,
  onChange: (value: string) => void,
  attributes?: object,
) => textField(label, value, onChange, { type: "date", ...attributes });

/** A row of choices, of which one is made. */
export const choices = <T extends string>(
  legend: string,
  value: T | undefined,
  options: [T, string, string][],
  onChange: (value: T) => void,
) => (
  <fieldset class="choices">
    <legend>{legend}</legend>
    {options.map(([option, title, text]) => (
      <label>
        <input
          type="radio"
          name={legend}
          checked={option === value}
          onChange={() => onChange(option)}
        />
        <span>
          <b>{title}</b>
          <small>{text}</small>
        </span>
      </label>
    ))}
  </fieldset>
);

/** A button that asks first. */
export function Confirm({
  label,
  question,
  onConfirm,
}: {
  label: string;
  question: string;
  onConfirm: () => void;
}) {
  const [asking, setAsking] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const answer = (yes: boolean) => {
    setAsking(false);
    button.current?.focus();
    if (yes) onConfirm();
  };
  const ask = () => {
    if (!asking) announce(question);
    setAsking(!asking);
  };
  return (
    <>
      <button type="button" ref={button} aria-expanded={asking} onClick={ask}>
        {label}
      </button>
      {asking && (
        <div class="confirm">
          <p>{question}</p>
          <button type="button" class="danger" onClick={() => answer(true)}>
            {t("yes")}
          </button>
          <button type="button" onClick={() => answer(false)}>
            {t("cancel")}
          </button>
        </div>
      )}
    </>
  );
}

const WAITING_CARDS = ["M26 13l12 3-5 20-12-3z", "M22 13 10 16l5 20 4-1"];

/** Says what will be here, and perhaps offers the way to it. */
export const emptyState = (text: string, action?: View) => (
  <div class="empty">
    {tilePicture(WAITING_CARDS)}
    <p>{text}</p>
    {action}
  </div>
);

/** A door on a page, with the rare things behind it. */
export const fold = (title: string, body: View) => (
  <details class="box">
    <summary>{title}</summary>
    <div class="stack">{body}</div>
  </details>
);
