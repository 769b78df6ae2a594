// The way into somebody's room: its code, then a name.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { forPlayers } from "../later/lazy.tsx";
import { getJson } from "../net/http.ts";
import type { RoomInfo } from "../net/protocol.ts";
import { reloadWhenPossible } from "../net/reloading.ts";
import type { Refusal } from "../net/types.ts";
import { otherLanguages } from "../preferences/other-languages.tsx";
import { hasMoved, isHostAway, join, resume } from "../room/entry.ts";
import { isPupils, notePupils } from "../room/lapse.ts";
import { type KeptSeat, keptSeats, tabStorage } from "../state/storage.ts";
import { prefer, state, update } from "../state/store.ts";
import { Form, notice, problem, roomCode, textField } from "../ui/parts.tsx";
import { CodeForm } from "./code-form.tsx";
import type { Wish } from "./host-away.tsx";
import { LIST_MS, useRoomNews } from "./room-news.ts";
import { seatLabel } from "./seat-label.ts";

const AlikeName = forPlayers.component((part) => part.AlikeName);
const DoorCard = forPlayers.component((part) => part.DoorCard);
const HostAway = forPlayers.component((part) => part.HostAway);
const Knocking = forPlayers.component((part) => part.Knocking);

/**
 * A name that has moved to another device is taken back, as by a tap in the list, if it is free.
 */
const goBackTo = ({ room, token, name }: KeptSeat) =>
  resume(room, token, (refusal) => {
    if (name && hasMoved(refusal)) join(room, { name }, () => update({ refusal }));
  });

/** A class's tablet may be in other hands by now. */
function isThisYou(code: string, pupils: KeptSeat[]) {
  const forget = () =>
    forPlayers.load().then(({ forgetPupils }) => forgetPupils(code, pupils), reloadWhenPossible);
  return (
    <div class="paper stack is-this-you">
      <h2>{t("join.isThisYou")}</h2>
      {pupils.map((seat) => (
        <button key={seat.token} onClick={() => goBackTo(seat)}>
          {t("join.itIs", seat)}
        </button>
      ))}
      <button onClick={forget}>{t("join.itIsNot")}</button>
    </div>
  );
}

export function JoinForm({ code }: { code: string }) {
  const [info, setInfo] = useState<RoomInfo | null>(null);
  const [missing, setMissing] = useState(false);
  const [knocking, setKnocking] = useState(tabStorage.get(`knock.${code}`, ""));
  const [wish, setWish] = useState<Wish | null>(null);
  const tried = useRef("");
  const field = useRef<HTMLInputElement>(null);
  const { refusal, connection } = state;
  const seats = keptSeats().filter(({ room }) => room === code);
  const [pupils, others] = [seats.filter(isPupils), seats.filter((seat) => !isPupils(seat))];
  const [name, setName] = useState(seats.length ? "" : state.prefs.name);

  const learn = (news: RoomInfo) => {
    notePupils(news);
    setInfo(news);
    if (!news.locked && state.refusal?.code === "room_locked") update({ refusal: null });
  };
  // Any other failure leaves the plain form, whose socket will say what is wrong.
  const look = () =>
    getJson<RoomInfo>(`api/rooms/${code}`).then(learn, (failure) =>
      setMissing(["no_such_room", "not_found"].includes(failure.code)),
    );
  const badCard = info?.cards && refusal?.code === "bad_card" ? refusal : null;

  useEffect(() => {
    if (knocking) return;
    if (refusal && !badCard) scrollTo(0, 0);
    if ((!seats.length || refusal) && !badCard) field.current?.focus();
    look();
  }, [refusal, knocking, wish]);
  // Names are freed and added while a pupil looks at the list.
  useRoomNews(info?.class_list.length && !wish && !knocking ? code : null, learn, LIST_MS);

  if (missing || refusal?.code === "no_such_room") {
    return notice(
      t("join.missing", { code }),
      <>
        <p>{t("error.no_such_room")}</p>
        <CodeForm typed={code} />
      </>,
    );
  }

  if (knocking) {
    return <Knocking code={code} name={knocking} onEnd={() => setKnocking("")} />;
  }

  const enter = (chosen?: string, distinct?: boolean) => {
    const mine = seats.find((seat) => seat.name && seat.name === chosen?.trim());
    if (mine) return goBackTo(mine);
    // A name from a class's list must not be offered to the next child, in another room.
    if (chosen && !list.length && !wish) prefer({ name: chosen });
    tried.current = chosen ?? "";
    join(code, { name: chosen, distinct }, (why) => {
      if (!isHostAway(why)) return;
      update({ refusal: null });
      setWish({ name: chosen, at: Date.now() });
    });
  };
  const busy = connection !== "idle";
  const list = [...(info?.class_list ?? [])].sort((a, b) => a.name.localeCompare(b.name));
  if (refusal?.code === "name_alike" && refusal.name) {
    const known = refusal.name;
    const isKept = seats.some((seat) => seat.name === known);
    return (
      <AlikeName
        known={known}
        typed={tried.current}
        onSame={() => (isKept ? enter(known) : setKnocking(known))}
        onOther={() => enter(tried.current, true)}
      />
    );
  }

  // A card opens homework, so only the answer to "Is this you?" may use it.
  const hasNoCardHere = (entry: { name: string }) =>
    !seats.some(({ name, card }) => card && name === entry.name);
  const names = (
    <>
      <h2>{t("join.tapName")}</h2>
      <div class="names">
        {list.filter(hasNoCardHere).map((entry) => (
          <button
            key={entry.name}
            disabled={!entry.free}
            onClick={() => !busy && enter(entry.name)}
          >
            {entry.name}
          </button>
        ))}
      </div>
      {list.some(({ free }) => !free) && <p class="muted">{t("join.takenName")}</p>}
    </>
  );
  const objectionTo = (why: Refusal) => {
    if (hasMoved(why)) return t("join.moved", { name: why.name });
    if (why.code !== "name_taken") return explain(why);
    return t(list.length ? "join.claimed" : "join.known", { name: tried.current });
  };
  const mayBeOwn =
    !list.length && tried.current && ["name_taken", "room_locked"].includes(refusal?.code ?? "");
  const generated = info?.generated_names;
  const attributes = { ref: field, required: true, enterkeyhint: "go", autocomplete: "nickname" };
  const waits = Boolean(wish || info?.waits_for_host);
  // A teacher at her own door must not be told that the teacher is away.
  const isHers = seats.some(({ host }) => host);
  const tellsOfCards = info?.cards || (info?.needs_card && !isHers);
  const form = (
    <Form class="stack" onSubmit={() => !busy && enter(generated ? undefined : name)}>
      {generated ? (
        <p>{t("join.generated")}</p>
      ) : (
        textField(t("join.name"), name, setName, attributes)
      )}
      <button class={seats.length || mayBeOwn ? undefined : "primary"}>
        {t(busy ? "link.connecting" : "join")}
      </button>
    </Form>
  );

  return (
    <section class="narrow door">
      <h1>
        <small>{t("join.title")}</small> {roomCode(code)}
      </h1>
      {info?.title && (
        <h2 class="room-title">
          <bdi>{info.title}</bdi>
        </h2>
      )}
      {pupils.length > 0 && isThisYou(code, pupils)}
      <div class="paper stack">
        {others.map((seat) => (
          <button
            class={others.length > 2 ? undefined : "primary"}
            onClick={() => resume(code, seat.token)}
          >
            {seatLabel(seat)}
          </button>
        ))}
        {info?.locked && !refusal && <p class="muted">{t("error.room_locked")}</p>}
        {problem(refusal && !badCard && objectionTo(refusal))}
        {mayBeOwn && (
          <>
            <p>{t("join.wayBack")}</p>
            <button class="primary" onClick={() => setKnocking(tried.current)}>
              {t("knock")}
            </button>
          </>
        )}
        {waits && (
          <HostAway
            code={code}
            quiet={isHers}
            wish={wish}
            onWish={setWish}
            onInfo={setInfo}
            onEnter={enter}
          />
        )}
        {!waits && (list.length ? names : form)}
        {info && tellsOfCards && <DoorCard info={info} refusal={badCard} />}
      </div>
      {!waits && <a href={`#${code}/watch`}>{t("join.watch")}</a>}
      {otherLanguages()}
    </section>
  );
}
