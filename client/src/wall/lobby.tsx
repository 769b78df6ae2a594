// The way in, and who has come.

import { useEffect, useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { JoinTroubleshooting, qrCode, shortAddress } from "../lobby/invitation.tsx";
import { comingSummary, playerChips } from "../lobby/next-match.tsx";
import { occasionOf } from "../modes/occasions.ts";
import type { Room } from "../room/types.ts";
import { waitsForHost } from "../room/view.ts";
import { GamePicker } from "../setup/game-picker.tsx";
import { classes, roomCode, type View } from "../ui/parts.tsx";
import { roomTitle } from "./parts.tsx";

const MAX_NAMES = 30;

/** The address, sized so that it fills its line. */
function address() {
  const text = shortAddress();
  const style = { "--letters": String(Math.min(34, Math.max(16, text.length))) };
  return (
    <b class="address" style={style}>
      {text}
    </b>
  );
}

/** It has what height is left, and hides a row of names rather than cut it in half. */
function Names({ many, children }: { many: boolean; children?: View }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const area = box.current;
    if (!area) return;
    const watcher = new ResizeObserver(() => {
      for (const chip of area.querySelectorAll("li")) {
        const isCut = chip.offsetTop + chip.offsetHeight > area.clientHeight + 1;
        chip.style.visibility = isCut && chip.matches(".chips li") ? "hidden" : "";
      }
    });
    watcher.observe(area);
    return () => watcher.disconnect();
  });
  return (
    <div ref={box} class={classes("wall-names", many && "many")}>
      {children}
    </div>
  );
}

const picksOnTheWall = (room: Room) => room.host && occasionOf(room) === "party";

export function lobby(room: Room) {
  const { code, crowd, seats, settings } = room;
  const here = seats.length ? seats.filter(({ away }) => !away) : crowd.players;
  const latest = here.slice(-MAX_NAMES).reverse();
  const picksHere = picksOnTheWall(room);
  const alone = waitsForHost(room.traits) && !crowd.present;
  return (
    <div class={classes("wall-lobby", settings.title && "titled", picksHere && "picking")}>
      {roomTitle(room)}
      <div class="wall-invite">
        {qrCode(code)}
        <div>
          <h1>
            <small>{t("invite.goTo")}</small> {address()}
          </h1>
          <p>
            <small>{t(settings.locked ? "invite.locked" : "invite.code")}</small>
            {roomCode(code)}
          </p>
          {picksHere ? <GamePicker room={room} brief /> : comingSummary(room)}
        </div>
      </div>
      <Names many={latest.length > 12}>
        {alone && <p class="wall-note">{t("led.noDevices")}</p>}
        {crowd.present > 0 && playerChips(latest, seats.length ? 0 : crowd.present)}
        <JoinTroubleshooting room={room} />
      </Names>
    </div>
  );
}
