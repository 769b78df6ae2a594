// What the host changes between matches: settings, the class list, links, and the room's end.

import { explain, t } from "../lang/i18n.js";
import { sendCommand } from "../net/connection.js";
import { command } from "../room/commands.js";
import { keepTitle } from "../room/kept-rooms.js";
import { isRunning } from "../room/view.js";
import { deviceStorage, forgetSeats, tabStorage } from "../state/storage.js";
import { baseAddress, state } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { Confirm } from "../ui/forms.js";
import { CopyButton, Form, icon, problem } from "../ui/parts.js";
import { html, useState } from "../vendor/preact.js";
import { ClassList } from "./class-list.js";
import { hostLink, saveHostLink } from "./host-link.js";
import { MergePupils } from "./merge.js";
import { titleField } from "./name-fields.js";
import { mainSettings, moreSettings } from "./settings-form.js";
import { dayOf } from "./term/days.js";
import { download } from "./term/exports.js";
import { saveWhatCanBe, useDraft } from "./unsaved.js";

/** Apart from the match's settings, as it can change while one runs. @param {{room: Room}} props */
function RoomName({ room }) {
  const [changes, setChanges] = useDraft(
    `name ${room.code}`,
    /** @type {Partial<Settings>} */ ({}),
    saveWhatCanBe,
  );
  const save = async () => {
    if (!(await command({ type: "configure", settings: changes }))) return;
    setChanges((latest) => (latest === changes ? {} : latest));
    toast(t("saved"));
  };
  return html`<${Form} class="code-form" onSubmit=${save}>
    ${titleField(changes.title ?? room.settings.title, (title) => setChanges({ title }))}
    <button>${t("name.save")}</button>
  <//>`;
}

/** @param {{room: Room}} props */
function MatchSettings({ room }) {
  const [changes, setChanges] = useDraft(
    `settings ${room.code}`,
    /** @type {Partial<Settings>} */ ({}),
    saveWhatCanBe,
  );
  const [refused, setRefused] = useState(
    /** @type {{refusal: Refusal, target: number} | null} */ (null),
  );

  const value = { ...room.settings, ...changes };
  const changed = Object.keys(changes).length > 0;
  if (isRunning(room)) return html`<p class="box">${t("setup.running")}</p>`;
  const change = (/** @type {Partial<Settings>} */ more) =>
    setChanges((before) => ({ ...before, ...more }));
  const save = async () => {
    setRefused(null);
    const reply = await sendCommand({ type: "configure", settings: changes });
    if (!reply.ok) return setRefused({ refusal: reply.refusal, target: value.target });
    // What was changed while the answer was on its way is still to be saved.
    setChanges((latest) => (latest === changes ? {} : latest));
    toast(t("saved"));
  };
  return html`<${Form} class="stack" onSubmit=${save}>
    ${mainSettings(value, change)} ${moreSettings(value, change)}
    ${
      changed &&
      html`<div class="submit">
        ${problem(refused && explain(refused.refusal, refused.target))}<button class="primary">${t("setup.save")}</button>
      </div>`
    }
  <//>`;
}

/** For a shared computer, where the next person must not find the reports. @param {Room} room */
function signOff({ code, token }) {
  forgetSeats((seat) => seat.token === token);
  // The owner's secret would open this class again, and every other.
  for (const secret of ["owner", "createKey"]) deviceStorage.set(secret, null);
  keepTitle(code, null);
  tabStorage.set(`seat.${code}`, null);
  tabStorage.set(`list.${code}`, null);
  location.hash = "";
}

/** @param {Room} room */
function deleteRoom({ code }) {
  keepTitle(code, null);
  tabStorage.set(`list.${code}`, null);
  command({ type: "delete_room" });
}

/** @param {Room} room */
const saveClass = (room) =>
  download(room, "file", `race24-${room.settings.title ?? room.code}-${dayOf(Date.now())}.jsonl`);

/** @param {{room: Room}} props */
export function SettingsScreen({ room }) {
  const address = `${baseAddress()}#${room.code}`;
  return html`<section class="column">
    <h1>${t("tab.settings")}</h1>
    <${RoomName} room=${room} /><${MatchSettings} room=${room} />
    <${ClassList} room=${room} /><${MergePupils} room=${room} />
    <section class="box stack">
      <h2>${t("setup.links")}</h2>
      <p class="muted">${t("setup.hostLink.text")}</p>
      <div class="row">
        <${CopyButton} text=${hostLink(room)} label=${t("setup.hostLink")} />
        <button onClick=${() => saveHostLink(room)}>${icon("download")}${t("keep.save")}</button>
      </div>
      <p class="muted">${t("setup.projectorLink.text")}</p>
      <div class="row">
        <${CopyButton} text=${`${address}/projector/${room.projector}`}
          label=${t("setup.projectorLink")} />
      </div>
    </section>
    <section class="box stack">
      <h2>${t("file.title")}</h2>
      <p class="muted">${t("file.text")}</p>
      <div class="row"><button onClick=${() => saveClass(room)}>${icon("download")}${t("file.save")}</button></div>
    </section>
    <div class="row">
      <${Confirm} label=${t("setup.signOff")} question=${t(state.info?.owner ? "setup.signOff.owner" : "setup.signOff.sure")}
        onConfirm=${() => signOff(room)} />
      <${Confirm} label=${t("setup.delete")} question=${t("setup.delete.sure")}
        onConfirm=${() => deleteRoom(room)} />
    </div>
  </section>`;
}
