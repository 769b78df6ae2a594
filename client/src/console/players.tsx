// The people of a room, and all that the host can do about them.

import { ClassList } from "../classroom/class-list.tsx";
import { MergePupils } from "../classroom/merge.tsx";
import { t } from "../lang/i18n.ts";
import { BotPicker } from "../lobby/bots.tsx";
import { hasClassTabs } from "../modes/occasions.ts";
import type { Room } from "../room/types.ts";
import { KeepLinkPrompt } from "../setup/host-link.tsx";
import { RoomName } from "../setup/room-settings.tsx";
import { sides } from "./host-bar.tsx";
import { SeatList } from "./roster.tsx";

export function Players({ room }: { room: Room }) {
  const isClass = hasClassTabs(room);
  return (
    <section class="column">
      <header class="page-head">
        <h1>{t(isClass ? "tab.pupils" : "tab.players")}</h1>
        {isClass && sides("pupils", "players")}
      </header>
      {isClass && <RoomName room={room} />}
      <SeatList room={room} />
      {isClass ? <ClassList room={room} /> : <BotPicker room={room} />}
      <MergePupils room={room} />
      <KeepLinkPrompt room={room} />
    </section>
  );
}
