// Making a room, starting from the game that suits the occasion.

import { useState } from "preact/hooks";
import { KeptRooms } from "../home/kept-rooms.tsx";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { GAMES, type Game } from "../modes/games.ts";
import { OCCASIONS, SUGGESTED } from "../modes/occasions.ts";
import type { Settings } from "../net/protocol.ts";
import { create } from "../room/entry.ts";
import type { KeptSeat } from "../state/storage.ts";
import { prefer, state } from "../state/store.ts";
import { checkField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form, problem, textField } from "../ui/parts.tsx";
import { useCreateKey } from "./create-key.ts";
import { startingSettings } from "./games.ts";
import { titleField } from "./name-fields.tsx";
import { mainSettings, moreSettings } from "./settings-form.tsx";

/** Whether friends have played with this host in the seat's room. */
const hasPlayed = (seat: KeptSeat) => seat.host && seat.name;

export function Create() {
  const occasion = OCCASIONS.find((each) => each === state.route.rest) ?? "friends";
  const suggested = SUGGESTED[occasion];
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const [playsToo, setPlaysToo] = useState<boolean | null>(null);
  const [name, setName] = useState(state.prefs.name);
  const [sentTarget, setSentTarget] = useState(0);

  const forClass = occasion === "class";
  const value = { ...startingSettings(GAMES[suggested[0]]), reactions: !forClass, ...changes };
  const change = (more: Partial<Settings>) => setChanges((before) => ({ ...before, ...more }));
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
  const names = (["generated_names", "hide_ranking"] as const).map((key) =>
    checkField(t(`set.${key}`), value[key], (on) => change({ [key]: on })),
  );
  const title = titleField(value.title, (title) => change({ title }));
  // A class is not offered a game that puts pupils out. Its room's settings still have it.
  const suits = (game: Game) => !(forClass && game.putsOut);

  return (
    <Form class="column" onSubmit={submit}>
      <h1>{t("create.title")}</h1>
      {occasion === "friends" && <KeptRooms only={hasPlayed} />}
      {forClass && title} {checkField(t("create.playToo"), plays, setPlaysToo)}
      {plays && textField(t("join.name"), name, setName, { required: true })}
      {createKey.field}
      {mainSettings(value, change, suggested, suits)}{" "}
      {moreSettings(value, change, [names, !forClass && title])}
      <div class="submit">
        {problem(refusal && explain(refusal, sentTarget))}
        <button class="primary">
          {t(connection === "idle" ? "create" : "link.connecting")}
          {icon("next")}
        </button>
      </div>
    </Form>
  );
}
