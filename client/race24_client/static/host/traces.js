// Tells a host that what she deleted is still in the store's file, until she has read it.

import { t } from "../lang/i18n.js";
import { deviceStorage } from "../state/storage.js";
import { update } from "../state/store.js";
import { icon } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

function dismiss() {
  deviceStorage.set("traces", null);
  update();
}

export const Traces = () =>
  html`<div class="paper prompt traces">
    <p role="alert">${icon("warn")}<span>${t("traces.text")}</span></p>
    <button onClick=${dismiss}>${t("traces.read")}</button>
  </div>`;
