// All that the lobby leaves out: every game and setting, the room's links, and its end.

import { useState } from "preact/hooks";
import { dayOf } from "../classroom/term/days.ts";
import { NightPlanner } from "../console/queue.tsx";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { BotPicker } from "../lobby/bots.tsx";
import { occasionOf, SUGGESTED } from "../modes/occasions.ts";
import { sendCommand } from "../net/connection.ts";
import type { Settings } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { download } from "../reports/exports.tsx";
import { command } from "../room/commands.ts";
import { keepTitle } from "../room/kept-rooms.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { baseAddress, server } from "../state/server.ts";
import { deviceStorage, forgetSeats, tabStorage } from "../state/storage.ts";
import { CopyButton } from "../ui/copy.tsx";
import { toast } from "../ui/feedback.tsx";
import { Confirm, fold } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form, problem } from "../ui/parts.tsx";
import { hostLink, saveHostLink } from "./host-link.tsx";
import { roomSettings } from "./room-settings.tsx";
import { mainSettings, moreSettings } from "./settings-form.tsx";
import { saveWhatCanBe, useDraft } from "./unsaved.ts";

function MatchSettings({ room }: { room: Room }) {
  const [changes, setChanges] = useDraft(
    `settings ${room.code}`,
    {} as Partial<Settings>,
    saveWhatCanBe,
  );
  const [refused, setRefused] = useState<{ refusal: Refusal; target: number } | null>(null);

  const value = { ...room.settings, ...changes };
  const changed = Object.keys(changes).length > 0;
  if (isRunning(room)) return <p class="box">{t("setup.running")}</p>;
  const change = (more: Partial<Settings>) => setChanges((before) => ({ ...before, ...more }));
  const save = async () => {
    setRefused(null);
    const reply = await sendCommand({ type: "configure", settings: changes });
    if (!reply.ok) return setRefused({ refusal: reply.refusal, target: value.target });
    // What was changed while the answer was on its way is still to be saved.
    setChanges((latest) => (latest === changes ? {} : latest));
    toast(t("saved"));
  };
  return (
    <Form class="stack" onSubmit={save}>
      {mainSettings(value, change, SUGGESTED[occasionOf(room)])}
      {moreSettings(value, change)}
      {changed && (
        <div class="submit">
          {problem(refused && explain(refused.refusal, refused.target))}
          <button class="primary">{t("setup.save")}</button>
        </div>
      )}
    </Form>
  );
}

/** For a shared computer, where the next person must not find the reports. */
function signOff({ code, token }: Room) {
  forgetSeats((seat) => seat.token === token);
  // The owner's secret would open this class again, and every other.
  for (const secret of ["owner", "createKey"]) deviceStorage.set(secret, null);
  keepTitle(code, null);
  tabStorage.set(`seat.${code}`, null);
  tabStorage.set(`list.${code}`, null);
  location.hash = "";
}

function deleteRoom({ code }: Room) {
  keepTitle(code, null);
  tabStorage.set(`list.${code}`, null);
  command({ type: "delete_room" });
}

const saveClass = (room: Room) =>
  download(room, "file", `race24-${room.settings.title ?? room.code}-${dayOf(Date.now())}.jsonl`);

function linksAndCopies(room: Room) {
  const address = `${baseAddress()}#${room.code}`;
  return (
    <>
      <p class="muted">{t("setup.hostLink.text")}</p>
      <div class="row">
        <CopyButton text={hostLink(room)} label={t("setup.hostLink")} />
        <button onClick={() => saveHostLink(room)}>
          {icon("download")}
          {t("keep.save")}
        </button>
      </div>
      <p class="muted">{t("setup.projectorLink.text")}</p>
      <div class="row">
        <CopyButton
          text={`${address}/projector/${room.projector}`}
          label={t("setup.projectorLink")}
        />
      </div>
      <p class="muted">{t("file.text")}</p>
      <div class="row">
        <button onClick={() => saveClass(room)}>
          {icon("download")}
          {t("file.save")}
        </button>
      </div>
      <div class="row">
        <Confirm
          label={t("setup.signOff")}
          question={t(server.value?.owner ? "setup.signOff.owner" : "setup.signOff.sure")}
          onConfirm={() => signOff(room)}
        />
        <Confirm
          label={t("setup.delete")}
          question={t("setup.delete.sure")}
          onConfirm={() => deleteRoom(room)}
        />
      </div>
    </>
  );
}

export const SettingsScreen = ({ room }: { room: Room }) => (
  <section class="column">
    <h1>{t("tab.settings")}</h1>
    <MatchSettings room={room} />
    <NightPlanner room={room} />
    <BotPicker room={room} />
    {fold(t("host.room"), roomSettings(room))}
    {fold(t("setup.links"), linksAndCopies(room))}
  </section>
);
