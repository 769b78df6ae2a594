// The row of sharers' names over a player's screens, and the screen between two of them.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Ending } from "../net/types.ts";
import type { Room } from "../room/types.ts";
import { ownSeat } from "../room/view.ts";
import { type KeptSeat, keptSharing, tabStorage } from "../state/storage.ts";
import type { Handover } from "../state/types.ts";
import { toast } from "../ui/feedback.tsx";
import { icon, iconButton } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import { activeToken, addSharers, mustStay, nextSharer, sharers, switchTo } from "./sharers.ts";
import "./turns.ts";
import "./sharing.css";

/** These end one seat, and leave the others as they are. */
const LOST: (Ending | null)[] = ["removed", "banned", "card"];

/** Only the seat in play has a socket, so the tab remembers the others' faces, by token. */
function useFaces(code: string, room: Room | null) {
  const faces: Record<string, { id: string; face?: [number, number] | null }> = tabStorage.get(
    `faces.${code}`,
    {},
  );
  const { id, face } = room ? ownSeat(room) : { id: "", face: null };
  if (id) faces[activeToken(code)] = { id, face };
  useEffect(() => tabStorage.set(`faces.${code}`, faces), [JSON.stringify(faces)]);
  return faces;
}

type Props = { code: string; room: Room | null; ending: Ending | null; onChange: () => void };

export function SharerRow({ code, room, ending, onChange }: Props) {
  // However a seat came to this tab, by a card or a link too, it is one of the sharers.
  useEffect(() => {
    if (room) addSharers(code, room.token);
  }, [room?.token]);
  useEffect(() => {
    const next = LOST.includes(ending) && nextSharer(code);
    if (!next) return;
    toast(t("share.lost"));
    switchTo(next);
  }, [ending]);

  const faces = useFaces(code, room);
  const [active, turns] = [activeToken(code), keptSharing(code)?.turns];
  const choose = (seat: KeptSeat) =>
    room && mustStay(room) ? toast(t("share.notNow")) : switchTo(seat);
  const button = (seat: KeptSeat) => {
    const [isActive, { name }] = [seat.token === active, seat];
    return (
      <button key={seat.token} aria-pressed={isActive} onClick={() => isActive || choose(seat)}>
        {portrait(faces[seat.token] ?? { id: "" })}
        {isActive && turns ? <span class="name">{t("share.turn", { name })}</span> : person(name)}
      </button>
    );
  };
  return (
    <div
      class={classes("sharers", sharers(code).length > 3 && "many")}
      role="group"
      aria-label={t("share.who")}
    >
      {sharers(code).map(button)}
      {iconButton("add", t("share.change"), onChange)}
    </div>
  );
}

export const HandoverNotice = ({ name, solved }: Handover) => (
  <section class="narrow handover" key={name}>
    <p>
      {solved && (
        <>
          {icon("check")}
          {t("status.solved")}
        </>
      )}
    </p>
    <h1>{t("share.turn", { name })}</h1>
  </section>
);
