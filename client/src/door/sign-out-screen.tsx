// A pupil's way out of their seat, for whoever has the device next.

import { t } from "../lang/i18n.ts";
import { backToDoor } from "../room/entry.ts";
import { forgetPupils } from "../room/kept-rooms.ts";
import { changeSharing, sharers, switchTo } from "../sharing/sharers.ts";
import { keptSeats } from "../state/storage.ts";
import { showPanel, state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";

/** Those who share the device stay. */
function signOut(code: string, token: string, name: string) {
  forgetPupils(code, [{ token, name }]);
  const others = sharers(code);
  if (!others.length) return backToDoor(code);
  changeSharing(code, { tokens: others.map((seat) => seat.token) });
  showPanel(null);
  switchTo(others[0]);
}

export function SignOut() {
  const { room } = state;
  if (!room?.me || !room.token) return null;
  const { code, token, class_list: listed } = room;
  const { name } = room.me;
  const byCard = keptSeats().some((seat) => seat.token === token && seat.card);
  const wayBack = byCard ? "out.byCard" : listed ? "out.byList" : "out.byHost";
  return (
    <section class="column">
      <h1>{t("out.title")}</h1>
      <div class="box stack">
        <p>{t("prefs.playingAs", { name })}</p>
        <p>
          {t("out.text")} {t(wayBack)}
        </p>
        <button class="primary" onClick={() => signOut(code, token, name)}>
          {icon("exit")}
          {t("out.do", { name })}
        </button>
      </div>
    </section>
  );
}
