// The settings of a room, which take effect at once and can change while a match runs.

import { useState } from "preact/hooks";
import { dailySettings } from "../friends/daily.tsx";
import { tunnelNote } from "../friends/share-buttons.tsx";
import { t } from "../lang/i18n.ts";
import type { Occasion } from "../modes/occasions.ts";
import { OCCASIONS, occasionOf } from "../modes/occasions.ts";
import type { Settings } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { server } from "../state/server.ts";
import { toast } from "../ui/feedback.tsx";
import { checkField, selectField } from "../ui/forms.tsx";
import { Form } from "../ui/parts.tsx";
import { titleField } from "./name-fields.tsx";
import { saveWhatCanBe, useDraft } from "./unsaved.ts";

/** Apart from the match's settings, as it can change while one runs. */
export function RoomName({ room }: { room: Room }) {
  const [changes, setChanges] = useDraft(
    `name ${room.code}`,
    {} as Partial<Settings>,
    saveWhatCanBe,
  );
  const save = async () => {
    if (!(await command({ type: "configure", settings: changes }))) return;
    setChanges((latest) => (latest === changes ? {} : latest));
    toast(t("saved"));
  };
  return (
    <Form class="code-form" onSubmit={save}>
      {titleField(changes.title ?? room.settings.title, (title) => setChanges({ title }))}
      <button>{t("name.save")}</button>
    </Form>
  );
}

/** A value that shows what was asked for until the room agrees, or the server refuses. */
function useLive<T>(value: T, settingsFor: (wanted: T) => Partial<Settings>) {
  const [asked, setAsked] = useState<{ wanted: T; stored: boolean } | null>(null);
  if (asked?.stored && asked.wanted === value) setAsked(null);
  const change = async (wanted: T) => {
    const request = { wanted, stored: false };
    setAsked(request);
    const stored = await command({ type: "configure", settings: settingsFor(wanted) });
    setAsked((latest) => (latest !== request ? latest : stored ? { wanted, stored } : null));
  };
  return [asked ? asked.wanted : value, change] as const;
}

const SWITCHES = ["locked", "generated_names", "reactions", "daily", "offered"] as const;

function Switch({ name, value }: { name: (typeof SWITCHES)[number]; value: boolean }) {
  const [on, change] = useLive(value, (on) =>
    name === "daily" ? dailySettings(on) : { [name]: on },
  );
  return checkField(t(`set.${name}`), on, change);
}

function RankingField({ settings }: Room) {
  const now = settings.hide_ranking ? "none" : settings.all_places ? "all" : "front";
  const [shown, change] = useLive(now, (wanted) => ({
    hide_ranking: wanted === "none",
    all_places: wanted === "all",
  }));
  const options = (["front", "all", "none"] as const).map((each): [typeof now, string] => [
    each,
    t(`ranking.${each}`),
  ]);
  return selectField(t("ranking"), shown, options, change);
}

function OccasionField({ room }: { room: Room }) {
  const [shown, change] = useLive(room.settings.occasion ?? occasionOf(room), (occasion) => ({
    occasion,
  }));
  const options = OCCASIONS.map((each): [Occasion, string] => [each, t(`occasion.${each}`)]);
  const staysClass = room.is_class && room.settings.occasion && room.settings.occasion !== "class";
  return (
    <>
      {selectField(t("occasion"), shown, options, change)}
      {staysClass && <p class="muted">{t("occasion.staysClass")}</p>}
    </>
  );
}

export function roomSettings(room: Room) {
  const { settings } = room;
  const names = SWITCHES.filter((name) => name !== "offered" || server.value?.lan_urls.length);
  return (
    <>
      <RoomName room={room} />
      <OccasionField room={room} />
      <RankingField {...room} />
      {names.map((name) => (
        <Switch key={name} name={name} value={settings[name]} />
      ))}
      {settings.daily && tunnelNote()}
    </>
  );
}
