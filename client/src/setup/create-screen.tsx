// Making a room. It asks only for what it cannot do without, as the game is chosen in the lobby.

import { useEffect, useRef, useState } from "preact/hooks";
import { KeptRooms } from "../home/kept-rooms.tsx";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { GAMES } from "../modes/games.ts";
import type { Occasion } from "../modes/occasions.ts";
import { OCCASIONS, SUGGESTED } from "../modes/occasions.ts";
import { afterEachMessage } from "../room/effects.ts";
import { create } from "../room/entry.ts";
import { lacksOwnersLink } from "../state/server.ts";
import type { KeptSeat } from "../state/storage.ts";
import { keptSeats } from "../state/storage.ts";
import { prefer, showHostScreen, state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { Form, notice, problem, textField } from "../ui/parts.tsx";
import { onPhone } from "../wall/parts.tsx";
import { useCreateKey } from "./create-key.ts";
import { startingSettings } from "./games.ts";

/** Whether this host may have meant to go back to the seat's room. */
const EARLIER: Record<Occasion, (seat: KeptSeat) => unknown> = {
  friends: ({ host, name }) => host && name,
  class: ({ host, name }) => host && !name,
  party: () => false,
};

// A party that is made on a big screen opens as the TV.
let isPartyComing = false;
afterEachMessage((_before, { host }, { type }) => {
  if (type !== "welcome") return;
  if (isPartyComing && host && !onPhone()) showHostScreen("projector");
  isPartyComing = false;
});

export function Create() {
  const occasion = OCCASIONS.find((each) => each === state.route.rest) ?? "friends";
  return <NewRoom key={occasion} occasion={occasion} />;
}

function NewRoom({ occasion }: { occasion: Occasion }) {
  const [name, setName] = useState(state.prefs.name);
  const { refusal, connection } = state;
  const createKey = useCreateKey(refusal);
  const plays = occasion === "friends";
  const asks = plays || createKey.field || keptSeats().some(EARLIER[occasion]);
  const submit = () => {
    if (connection !== "idle") return;
    if (plays) prefer({ name });
    isPartyComing = occasion === "party";
    const game = startingSettings(GAMES[SUGGESTED[occasion][0]]);
    const settings = { ...game, reactions: occasion !== "class", occasion };
    create({ name: plays ? name : undefined, create_key: createKey.take(), settings });
  };
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!asks) submit();
    if (!name) field.current?.focus();
    return () => {
      isPartyComing &&= Boolean(state.route.code);
    };
  }, []);
  if (!asks && !refusal) return notice(t("link.connecting"), <p class="pulse" />);
  const attributes = { ref: field, required: true, enterkeyhint: "go", autocomplete: "nickname" };
  return (
    <section class="narrow door">
      <h1>{t(`create.${occasion}`)}</h1>
      <Form class="box stack" onSubmit={submit}>
        {plays && textField(t("join.name"), name, setName, attributes)}
        {createKey.field}
        {problem(refusal && explain(refusal))}
        <button class="primary">
          {t(connection === "idle" ? "create" : "link.connecting")}
          {icon("next")}
        </button>
      </Form>
      <KeptRooms only={EARLIER[occasion]} />
      {occasion === "class" && lacksOwnersLink() && <p class="muted">{t("home.needsOwner")}</p>}
    </section>
  );
}
