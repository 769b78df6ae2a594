// What a player sets for this device.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { LANGUAGES } from "../lang/languages.ts";
import { SecretQrCode } from "../lobby/invitation.tsx";
import type { Room } from "../room/types.ts";
import { ownSeat } from "../room/view.ts";
import { baseAddress } from "../state/server.ts";
import { prefer, setLanguage, showPanel, soundIsOn, state } from "../state/store.ts";
import type { Prefs } from "../state/types.ts";
import { CopyButton } from "../ui/copy.tsx";
import { checkField, selectField } from "../ui/forms.tsx";
import { portrait } from "../ui/people.tsx";
import "./preferences.css";

/** Whoever has the link has the seat, so it is not drawn until it is asked for. */
function OwnLink({ room }: { room: Room }) {
  const [open, setOpen] = useState(false);
  const link = `${baseAddress()}#${room.code}/seat/${room.token}`;
  const onToggle = (event: { currentTarget: HTMLDetailsElement }) =>
    setOpen(event.currentTarget.open);
  return (
    <details class="box" onToggle={onToggle}>
      <summary>{t("ownLink")}</summary>
      {open && (
        <div class="stack own-link">
          <p>{t("ownLink.text")}</p>
          <SecretQrCode link={link} description={t("ownLink.qr")} />
          <CopyButton text={link} label={t("ownLink.copy")} />
        </div>
      )}
    </details>
  );
}

function seatOptions(room: Room | null) {
  if (!room?.me || room.traits.private) return null;
  // A host's token opens the reports, and a host's screen may be on the wall.
  return (
    <>
      <p>{t("prefs.playingAs", { name: room.me.name })}</p>
      <button onClick={() => showPanel("face")}>
        {portrait(ownSeat(room))}
        {t("face.change")}
      </button>
      {!room.host && <OwnLink room={room} />}
    </>
  );
}

export function Preferences() {
  const { language, theme, faces, shortcuts } = state.prefs;
  const languages: [string | null, string][] = [
    [null, t("prefs.auto")],
    ...Object.entries(LANGUAGES).map(([code, { name }]): [string, string] => [code, name]),
  ];
  const themes: [Prefs["theme"], string][] = [
    ["auto", t("prefs.auto")],
    ["light", t("prefs.light")],
    ["dark", t("prefs.dark")],
  ];
  const styles: [Prefs["faces"], string][] = [
    ["numerals", t("prefs.numerals")],
    ["playing", t("prefs.playing")],
  ];
  return (
    <section class="column">
      <h1>{t("prefs.title")}</h1>
      <div class="box stack">
        <div class="fields">
          {selectField(t("prefs.language"), language, languages, setLanguage)}
          {selectField(t("prefs.theme"), theme, themes, (theme) => prefer({ theme }))}
          {selectField(t("prefs.faces"), faces, styles, (faces) => prefer({ faces }))}
        </div>
        {checkField(t("prefs.sound"), soundIsOn(), (sound) => prefer({ sound }))}
        {checkField(t("prefs.shortcuts"), shortcuts, (shortcuts) => prefer({ shortcuts }))}
      </div>
      {seatOptions(state.room)}
      <p class="muted">{t("prefs.translations")}</p>
    </section>
  );
}
