// Tells a host that what she deleted is still in the store's file, until she has read it.

import { t } from "../lang/i18n.ts";
import { deviceStorage } from "../state/storage.ts";
import { icon } from "../ui/icons.tsx";

function dismiss() {
  deviceStorage.set("traces", null);
}

export const Traces = () => (
  <div class="paper prompt traces">
    <p role="alert">
      {icon("warn")}
      <span>{t("traces.text")}</span>
    </p>
    <button onClick={dismiss}>{t("traces.read")}</button>
  </div>
);
