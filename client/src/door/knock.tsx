// Getting one's seat back on a new device or at a new address: the friend asks, and the host taps.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { getJson } from "../net/http.ts";
import type { Outgoing, RoomInfo } from "../net/protocol.ts";
import { takeSocket } from "../net/socket.ts";
import type { Refusal } from "../net/types.ts";
import { join, leaveRoom } from "../room/entry.ts";
import { tabStorage } from "../state/storage.ts";
import { update } from "../state/store.ts";
import { notice } from "../ui/parts.tsx";

const [AGAIN_MS, LOOK_MS] = [1000, 3000];

function useHostIsAway(code: string) {
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    const told = (info: RoomInfo) => setAway(!info.host_here);
    const look = () => getJson<RoomInfo>(`api/rooms/${code}`).then(told, () => null);
    const timer = setInterval(look, LOOK_MS);
    look();
    return () => clearInterval(timer);
  }, []);
  return isAway;
}

/** A page that is closing cannot open a socket, so one is kept ready to take the knock back. */
function useWithdrawalOnLeaving(room: string, name: string) {
  useEffect(() => {
    let spare = takeSocket();
    const timer = setInterval(() => {
      if (spare.readyState === WebSocket.CLOSED) spare = takeSocket();
    }, AGAIN_MS);
    const withdraw = () => {
      const key = tabStorage.get(`key.${room}`, "");
      const message: Outgoing = { type: "join", room, name, key, knock: true, withdraw: true };
      // Once the host has said yes there is no key, and nothing to take back.
      if (key && spare.readyState === WebSocket.OPEN) spare.send(JSON.stringify(message));
    };
    addEventListener("pagehide", withdraw);
    return () => {
      clearInterval(timer);
      removeEventListener("pagehide", withdraw);
      withdraw();
      spare.close();
    };
  }, []);
}

/** It knocks for as long as it is shown, and a reload shows it again. */
export function Knocking({ code, name, onEnd }: { code: string; name: string; onEnd: () => void }) {
  const [answer, setAnswer] = useState("knocked");
  const hostIsAway = useHostIsAway(code);
  const timer = useRef(0);
  useWithdrawalOnLeaving(code, name);
  useEffect(() => {
    const refused = ({ code: why }: Refusal) => {
      // The seat may be held by a socket that the server has yet to find dead.
      if (why === "knocked" || why === "name_taken") timer.current = setTimeout(knock, AGAIN_MS);
      else if (why === "host_away") timer.current = setTimeout(knock, LOOK_MS);
      else if (why !== "no_such_seat") return onEnd();
      update({ refusal: null });
      setAnswer(why);
    };
    const knock = () => join(code, { name, knock: true }, refused);
    tabStorage.set(`knock.${code}`, name);
    knock();
    return () => {
      clearTimeout(timer.current);
      tabStorage.set(`knock.${code}`, null);
    };
  }, []);
  const cancel = () => {
    clearTimeout(timer.current);
    leaveRoom();
    join(code, { name, knock: true, withdraw: true }, () => update({ refusal: null }));
    onEnd();
  };
  if (answer === "no_such_seat") {
    const back = <button onClick={onEnd}>{t("back")}</button>;
    return notice(
      t("knock.nobody", { name }),
      <>
        <p>{t("knock.nobody.text")}</p>
        {back}
      </>,
    );
  }
  const waiting = hostIsAway ? "knock.away" : "knock.waiting.text";
  return (
    <section class="narrow stack">
      <h1>{t("knock.waiting")}</h1>
      <p class="pulse" role="status">
        {t(answer === "name_taken" ? "knock.inUse" : waiting, { name })}
      </p>
      <button onClick={cancel}>{t("cancel")}</button>
    </section>
  );
}

type AlikeProps = { known: string; typed: string; onSame: () => void; onOther: () => void };

/** Somebody has typed an absent player's name, but for its accents. */
export const AlikeName = ({ known, typed, onSame, onOther }: AlikeProps) =>
  notice(
    t("join.alike", { name: known }),
    <div class="paper stack">
      <button class="primary" onClick={onSame}>
        {t("join.itIs", { name: known })}
      </button>
      <button onClick={onOther}>{t("join.alike.no", { name: typed })}</button>
    </div>,
  );
