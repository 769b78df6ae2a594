// Making a room, starting from the game that suits the occasion.

import { explain, t } from "../lang/i18n.js";
import { GAMES } from "../modes/games.js";
import { OCCASIONS, SUGGESTED } from "../modes/registry.js";
import { create } from "../room/entry.js";
import { prefer, state } from "../state/store.js";
import { checkField } from "../ui/forms.js";
import { Form, icon, problem, textField } from "../ui/parts.js";
import { html, useState } from "../vendor/preact.js";
import { useCreateKey } from "./create-key.js";
import { startingSettings } from "./games.js";
import { titleField } from "./name-fields.js";
import { mainSettings, moreSettings } from "./settings-form.js";

/** @param {{ownRooms: View}} props The rooms in which friends have played with this host before. */
export function Create({ ownRooms }) {
  const occasion = OCCASIONS.find((each) => each === state.route.rest) ?? "friends";
  const suggested = SUGGESTED[occasion];
  const [changes, setChanges] = useState(/** @type {Partial<Settings>} */ ({}));
  const [playsToo, setPlaysToo] = useState(/** @type {boolean | null} */ (null));
  const [name, setName] = useState(state.prefs.name);
  const [sentTarget, setSentTarget] = useState(0);

  const forClass = occasion === "class";
  const value = { ...startingSettings(GAMES[suggested[0]]), reactions: !forClass, ...changes };
  const change = (/** @type {Partial<Settings>} */ more) =>
    setChanges((before) => ({ ...before, ...more }));
  const plays = playsToo ?? occasion === "friends";
  const { refusal, connection } = state;
  const createKey = useCreateKey(refusal);

  const submit = () => {
    if (connection !== "idle") return;
    if (plays) prefer({ name });
    const who = { name: plays ? name : undefined, create_key: createKey.take() };
    setSentTarget(value.target);
    create({ ...who, settings: { ...value, occasion } });
  };
  const names = /** @type {const} */ (["generated_names", "hide_ranking"]).map((key) =>
    checkField(t(`set.${key}`), value[key], (on) => change({ [key]: on })),
  );
  const title = titleField(value.title, (title) => change({ title }));
  // A class is not offered a game that puts pupils out. Its room's settings still have it.
  const suits = (/** @type {Game} */ game) => !(forClass && game.putsOut);

  return html`<${Form} class="column" onSubmit=${submit}>
    <h1>${t("create.title")}</h1>
    ${occasion === "friends" && ownRooms}
    ${forClass && title} ${checkField(t("create.playToo"), plays, setPlaysToo)}
    ${plays && textField(t("join.name"), name, setName, { required: true })}
    ${createKey.field}
    ${mainSettings(value, change, suggested, suits)} ${moreSettings(value, change, [names, !forClass && title])}
    <div class="submit">
      ${problem(refusal && explain(refusal, sentTarget))}
      <button class="primary">
        ${t(connection === "idle" ? "create" : "link.connecting")}${icon("next")}
      </button>
    </div>
  <//>`;
}
