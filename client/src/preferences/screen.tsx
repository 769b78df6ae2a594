// What a player sets for this device.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { LANGUAGES } from "../lang/languages.ts";
import { SecretQrCode } from "../lobby/invitation.tsx";
import type { Room } from "../room/types.ts";
import { baseAddress } from "../state/server.ts";
import { prefer, setLanguage, soundIsOn, state } from "../state/store.ts";
import type { Prefs } from "../state/types.ts";
import { CopyButton } from "../ui/copy.tsx";
import { checkField, selectField } from "../ui/forms.tsx";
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

export function Preferences() {
  const { room } = state;
  const { language, theme, faces, shortcuts, byValue = false, typing = false } = state.prefs;
  // A host's token opens the reports, and a host's screen may be on the wall.
  const hasOwnLink = room?.me && !room.host;
  const keys: [boolean, string][] = [
    [false, t("prefs.byPosition")],
    [true, t("prefs.byValue")],
  ];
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
    <>
      {hasOwnLink && <OwnLink room={room} />}
      <div class="box stack">
        <h2>{t("prefs.title")}</h2>
        <div class="fields">
          {selectField(t("prefs.language"), language, languages, setLanguage)}
          {selectField(t("prefs.theme"), theme, themes, (theme) => prefer({ theme }))}
          {selectField(t("prefs.faces"), faces, styles, (faces) => prefer({ faces }))}
          {shortcuts &&
            selectField(t("prefs.numberKeys"), byValue, keys, (byValue) => prefer({ byValue }))}
        </div>
        {checkField(t("prefs.sound"), soundIsOn(), (sound) => prefer({ sound }))}
        {checkField(t("prefs.shortcuts"), shortcuts, (shortcuts) => prefer({ shortcuts }))}
        {checkField(t("typed.start"), typing, (typing) => prefer({ typing }))}
      </div>
      <p class="muted">{t("prefs.translations")}</p>
    </>
  );
}
