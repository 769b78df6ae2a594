// Who shares this device: adding a pupil, taking one off, and taking turns.

import { useEffect, useState } from "preact/hooks";
import { CardForm } from "../door/card.tsx";
import { HostAway, type Wish } from "../door/host-away.tsx";
import { LIST_MS, useRoomNews } from "../door/room-news.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson } from "../net/http.ts";
import type { RoomInfo } from "../net/protocol.ts";
import { isHostAway } from "../room/entry.ts";
import { useOtherSeat } from "../room/other-seat.ts";
import type { Room } from "../room/types.ts";
import { forgetSeats, type KeptSeat, keptSeats, keptSharing } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { announce } from "../ui/feedback.tsx";
import { checkField } from "../ui/forms.tsx";
import { icon, iconButton } from "../ui/icons.tsx";
import { Form, loading, problem, textField } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import {
  addSharers,
  changeSharing,
  MOST_SHARERS,
  mustStay,
  needsOwnDevicesNext,
  sharers,
  takeOff,
} from "./sharers.ts";

function AddPupil({ room, here }: { room: Room; here: KeptSeat[] }) {
  const { code, token, class_list: listed, settings } = room;
  const [info, setInfo] = useState<RoomInfo | null>(null);
  const [typed, setTyped] = useState("");
  const [wish, setWish] = useState<Wish | null>(null);
  const add = (added: string | null, name: string | null | undefined) => {
    addSharers(code, token, added);
    setTyped("");
    announce(t("share.added", { name }));
  };
  const { refusal, enter } = useOtherSeat(room, (seated) => add(seated.token, seated.me?.name));
  useEffect(() => {
    if (state.connection === "open")
      getJson<RoomInfo>(`api/rooms/${code}`, token).then(setInfo, () => {});
  }, [token, state.connection, room.stand_in === null]);

  const isNew = ({ name }: { name: string | null }) => !here.some((seat) => seat.name === name);
  const kept = keptSeats().filter((seat) => seat.room === code && !seat.host);
  const pick = (name: string | undefined) => {
    const seat = kept.find((seat) => seat.name === name?.trim());
    // In a lesson a tapped name opens no homework, even if its card was once used on this device.
    const dropsCard = seat?.card && info && !info.waits_for_host;
    if (dropsCard) forgetSeats(({ token }) => token === seat.token);
    else if (seat) return add(seat.token, seat.name);
    enter({ name, distinct: true }, (why) => isHostAway(why) && setWish({ name, at: Date.now() }));
  };
  const free = info?.class_list.filter((entry) => entry.free) ?? [];
  const names = [...new Set([...kept, ...free].filter(isNew).map(({ name }) => name ?? ""))];
  const generated = settings.generated_names;
  const form = (
    <Form class="stack" onSubmit={() => pick(generated ? undefined : typed)}>
      {generated ? (
        <p>{t("join.generated")}</p>
      ) : (
        textField(t("seat.name"), typed, setTyped, { required: true })
      )}
      <button class="primary">
        {icon("add")}
        {t("share.add")}
      </button>
    </Form>
  );
  const badCard = refusal?.code === "bad_card" ? refusal : null;
  const waits = Boolean(wish || info?.waits_for_host);
  useRoomNews(listed && !waits ? code : null, setInfo, LIST_MS);
  return (
    <section class="box stack">
      <h2>{t("share.another")}</h2>
      {problem(refusal && !badCard && !isHostAway(refusal) && explain(refusal))}
      {listed && !info && loading()}
      {names.length > 0 && (
        <div class="names">
          {names
            .sort((a, b) => a.localeCompare(b))
            .map((name) => (
              <button key={name} onClick={() => pick(name)}>
                {name}
              </button>
            ))}
        </div>
      )}
      {waits && (
        <HostAway code={code} wish={wish} onWish={setWish} onInfo={setInfo} onEnter={pick} />
      )}
      {!waits && !listed && form}
      {info?.cards && (
        <CardForm key={token} refusal={badCard} onCode={(card: string) => enter({ card })} />
      )}
    </section>
  );
}

const sharerBox = (code: string, here: KeptSeat[]) => (
  <section class="box stack">
    <h2>{t("share.who")}</h2>
    <ul class="chips">
      {here.map((seat) => (
        <li key={seat.token}>
          {person(seat.name)}
          {iconButton("cross", t("share.takeOff", { name: seat.name }), () => takeOff(seat))}
        </li>
      ))}
    </ul>
    {checkField(
      t("share.turns"),
      Boolean(keptSharing(code)?.turns),
      (turns) => changeSharing(code, { turns }),
      t("share.turns.text"),
    )}
  </section>
);

export function SharePanel() {
  const { room, route } = state;
  const all = sharers(route.code);
  const here = all.length ? all : keptSeats().filter(({ token }) => token === room?.token);
  const isFull = here.length >= MOST_SHARERS;
  return (
    <section class="column share">
      <h1>{t("share.title")}</h1>
      <p>{t("share.text")}</p>
      {here.length > 1 && sharerBox(route.code, here)}
      {isFull && <p class="muted">{t("share.full", { n: MOST_SHARERS })}</p>}
      {room && (room.traits.head_to_head || needsOwnDevicesNext(room)) && (
        <p class="box">{t("share.notNow")}</p>
      )}
      {!isFull && room?.you && !room.host && !mustStay(room) && !needsOwnDevicesNext(room) && (
        <AddPupil room={room} here={here} />
      )}
    </section>
  );
}
