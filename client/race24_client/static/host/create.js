// Making a room, from one of three starting points.

import { create } from "../game/entry.js";
import { CLASSIC } from "../game/rule-sets.js";
import { explain, t } from "../i18n.js";
import { choices } from "../pages/rules.js";
import { prefer, state } from "../state.js";
import { device } from "../storage.js";
import { html, useState } from "../vendor/preact.js";
import { OCCASIONS } from "../views/home.js";
import { checkField, Form, icon, problem, textField } from "../views/parts.js";
import { mainSettings, moreSettings, toSend } from "./settings.js";

/** @type {Settings} */
const DEFAULTS = {
  ...CLASSIC,
  mode: "first",
  rounds: 10,
  minutes: null,
  round_seconds: 60,
  countdown_seconds: 3,
  reveal_seconds: 5,
  difficulty: "ramp",
  hints: "timed",
  dead_ends: true,
  fair: true,
  teams: 0,
  pick_teams: false,
  locked: false,
  generated_names: false,
  hide_ranking: false,
  offered: false,
};

/** @type {Record<typeof OCCASIONS[number], Partial<Settings>>} */
const PRESETS = {
  friends: { mode: "first", reveal_seconds: 20 },
  class: { mode: "everyone", max_value: 9, whole: true, reveal_seconds: null },
  party: { mode: "everyone", reveal_seconds: 10 },
};

export function Create() {
  const [occasion, setOccasion] = useState(
    OCCASIONS.find((each) => each === state.route.rest) ?? "friends",
  );
  const [changes, setChanges] = useState(/** @type {Partial<Settings>} */ ({}));
  const [playsToo, setPlaysToo] = useState(/** @type {boolean | null} */ (null));
  const [name, setName] = useState(state.prefs.name);
  const [createKey, setCreateKey] = useState(device.get("createKey", ""));

  const value = { ...DEFAULTS, ...PRESETS[occasion], ...changes };
  const change = (/** @type {Partial<Settings>} */ more) =>
    setChanges((before) => ({ ...before, ...more }));
  const plays = playsToo ?? occasion === "friends";
  const { refusal, link, info } = state;
  const needsKey = info?.needs_create_key || refusal?.code === "bad_create_key";

  const submit = () => {
    if (link !== "idle") return;
    if (plays) prefer({ name });
    if (needsKey) device.set("createKey", createKey);
    const who = { name: plays ? name : undefined, create_key: needsKey ? createKey : undefined };
    create({ ...who, settings: toSend(value, value) });
  };
  const names = /** @type {const} */ (["generated_names", "hide_ranking"]).map((key) =>
    checkField(t(`set.${key}`), value[key], (on) => change({ [key]: on })),
  );
  const keyField = { required: true, type: "password" };

  return html`<${Form} class="column" onSubmit=${submit}>
    <h1>${t("create.title")}</h1>
    ${choices(
      t("create.occasion"),
      occasion,
      OCCASIONS.map((each) => [each, t(`occasion.${each}`), t(`occasion.${each}.text`)]),
      setOccasion,
    )}
    ${checkField(t("create.playToo"), plays, setPlaysToo)}
    ${plays && textField(t("join.name"), name, setName, { required: true })}
    ${needsKey && textField(t("create.key"), createKey, setCreateKey, keyField)}
    ${mainSettings(value, change)} ${moreSettings(value, change, names)}
    <div class="submit">
      ${problem(refusal && explain(refusal))}
      <button class="primary">
        ${t(link === "idle" ? "create" : "link.connecting")}${icon("next")}
      </button>
    </div>
  <//>`;
}
