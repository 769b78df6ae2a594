// What the host changes between matches: settings, the class list, links, and the room's end.

import { toast } from "../feedback.js";
import { command } from "../game/actions.js";
import { explain, t } from "../i18n.js";
import { fitsInFrame, send } from "../net/link.js";
import { state, update } from "../state.js";
import { forgetSeats, tab } from "../storage.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { baseAddress } from "../views/lobby.js";
import { Confirm, CopyButton, Form, problem } from "../views/parts.js";
import { isRunning } from "./controls.js";
import { mainSettings, moreSettings, toSend } from "./settings.js";

/** Going to another tab saves what was changed. @param {Outgoing | false} unsaved */
function useSaveOnLeaving(unsaved) {
  const latest = useRef(unsaved);
  latest.current = unsaved;
  useEffect(() => () => void (latest.current && send(latest.current)), []);
}

/** @param {{room: Room}} props */
function MatchSettings({ room }) {
  const [changes, setChanges] = useState(/** @type {Partial<Settings>} */ ({}));
  const [saving, setSaving] = useState(false);
  const { refusal } = state;
  // The server answers with new settings, or with a refusal that leaves the form as it is.
  useEffect(() => {
    if (saving && !refusal) {
      setChanges({});
      toast(t("saved"));
    }
    setSaving(false);
  }, [room.settings]);
  useEffect(() => void (refusal && setSaving(false)), [refusal]);

  const value = { ...room.settings, ...changes };
  const changed = Object.keys(changes).length > 0;
  useSaveOnLeaving(changed && { type: "configure", settings: toSend(changes, value) });
  if (isRunning(room)) return html`<p class="box">${t("setup.running")}</p>`;
  const change = (/** @type {Partial<Settings>} */ more) =>
    setChanges((before) => ({ ...before, ...more }));
  const save = () => {
    update({ refusal: null });
    setSaving(command("configure", { settings: toSend(changes, value) }));
  };
  return html`<${Form} class="stack" onSubmit=${save}>
    ${mainSettings(value, change)} ${moreSettings(value, change)}
    ${
      changed &&
      html`<div class="submit">
        ${problem(refusal && explain(refusal))}<button class="primary">${t("setup.save")}</button>
      </div>`
    }
  <//>`;
}

/** @param {{room: Room}} props */
function ClassList({ room }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const stored = room.seats.filter(({ listed }) => listed).map(({ name }) => name);
  const text = draft ?? stored.join("\n");
  // Two columns pasted from a spreadsheet are a first name and a last name.
  const names = text
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const tooLong = names.find((name) => [...name].length > 24);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  const flaw =
    (tooLong && t("list.tooLong", { name: tooLong })) ||
    (twice && t("list.twice", { name: twice })) ||
    (!fitsInFrame({ type: "class_list", names }) && t("list.tooBig"));
  useSaveOnLeaving(!flaw && String(names) !== String(stored) && { type: "class_list", names });
  return html`<${Form} class="box stack" onSubmit=${() => flaw || command("class_list", { names })}>
    <h2>${t("list.title")}</h2>
    <p class="muted">${t("list.text")}</p>
    <label class="field">
      <span>${t("list.label")}</span>
      <textarea rows="6" value=${text} spellcheck=${false}
        onInput=${(/** @type {FieldEvent} */ event) => setDraft(event.currentTarget.value)} />
    </label>
    ${problem(flaw)}
    <div class="row">
      <button>${t("list.save")}</button>
      <p role="status" class="muted">${t("list.count", { n: stored.length })}</p>
    </div>
  <//>`;
}

/** For a shared computer, where the next person must not find the reports. @param {Room} room */
function signOff({ code, token }) {
  forgetSeats((seat) => seat.token === token);
  tab.set(`seat.${code}`, null);
  location.hash = "";
}

/** @param {{room: Room}} props */
export function Setup({ room }) {
  const address = `${baseAddress()}#${room.code}`;
  return html`<section class="column">
    <h1>${t("tab.settings")}</h1>
    <${MatchSettings} room=${room} />
    <${ClassList} room=${room} />
    <section class="box stack">
      <h2>${t("setup.links")}</h2>
      <p class="muted">${t("setup.hostLink.text")}</p>
      <div class="row">
        <${CopyButton} text=${`${address}/host/${room.token}`} label=${t("setup.hostLink")} />
      </div>
      <p class="muted">${t("setup.projectorLink.text")}</p>
      <div class="row">
        <${CopyButton} text=${`${address}/projector/${room.projector}`}
          label=${t("setup.projectorLink")} />
      </div>
    </section>
    <div class="row">
      <${Confirm} label=${t("setup.signOff")} question=${t("setup.signOff.sure")}
        onConfirm=${() => signOff(room)} />
      <${Confirm} label=${t("setup.delete")} question=${t("setup.delete.sure")}
        onConfirm=${() => command("delete_room")} />
    </div>
  </section>`;
}
