// Putting the game on the internet, from the computer that runs it.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson, request } from "../net/http.ts";
import type { ServerInfo, TunnelStatus } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { server } from "../state/server.ts";
import { CopyButton } from "../ui/copy.tsx";
import { announce, toast } from "../ui/feedback.tsx";
import { Confirm } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { problem } from "../ui/parts.tsx";

const [SOON_MS, NOW_AND_THEN_MS] = [500, 3000];

let lastAddress: string | null = null;
const hasNewAddress = signal(false);
const knowsItIsDown = signal(false);
let timer = 0;

/** It has been up, and race24 is trying to get it back. */
const isDown = (sharing?: TunnelStatus | null) =>
  sharing?.state === "starting" && sharing.problem !== null;

/** While a tunnel is on, this goes on in a match too: its host must hear of a new address. */
function follow(info: ServerInfo | null) {
  if (!info?.sharing) return;
  const { address, state: tunnel } = info.sharing;
  if (address && lastAddress && address !== lastAddress) hasNewAddress.value = true;
  if (tunnel === "off") hasNewAddress.value = false;
  if (!isDown(info.sharing)) knowsItIsDown.value = false;
  lastAddress = tunnel === "off" ? null : (address ?? lastAddress);
  if (JSON.stringify(info) !== JSON.stringify(server.value)) server.value = info;
  clearTimeout(timer);
  if (tunnel === "off" || tunnel === "failed") return;
  const ask = () => getJson<ServerInfo>("api/info").then(follow, () => follow(server.value));
  timer = setTimeout(ask, address ? NOW_AND_THEN_MS : SOON_MS);
}

const turn = (body: "on" | "off") =>
  request("api/share", null, { method: "POST", body })
    .then((response) => response.json())
    .then(follow, (refusal) => toast(explain(refusal)));

function trouble({ problem: cause, install, output, service }: TunnelStatus) {
  if (!cause) return null;
  const said = install ?? output.join("\n");
  return (
    <>
      {problem(t(install ? "online.install" : `online.${cause}`, { service }))}
      {said && <pre class="said">{said}</pre>}
      {install && <CopyButton text={install} label={t("online.copy")} />}
    </>
  );
}

function offlineNews() {
  const close = () => {
    knowsItIsDown.value = true;
  };
  return (
    <div class="paper prompt offline">
      <p role="alert">
        {icon("warn")}
        <span>{t("online.lost")}</span>
      </p>
      <button onClick={close}>{t("online.noted")}</button>
    </div>
  );
}

/** Over whichever screen the host has up, until it is put away. */
export function TunnelNews({ room }: { room: Room }) {
  useEffect(() => follow(server.value), []);
  const address = hasNewAddress.value && server.value?.sharing?.address;
  useEffect(() => void (address && announce(t("online.moved"))), [address]);
  // Whoever knocks has the new link.
  const hasKnock = room.seats.some(({ knocking }) => knocking);
  useEffect(() => {
    if (hasKnock) hasNewAddress.value = false;
  }, [hasKnock, address]);
  if (room.traits.private) return null;
  if (isDown(server.value?.sharing) && !knowsItIsDown.value) return offlineNews();
  if (!address || hasKnock) return null;
  const close = () => {
    hasNewAddress.value = false;
  };
  return (
    <div class="paper prompt moved" role="group" aria-label={t("online.moved")}>
      <p>
        {icon("warn")}
        <span>{t("online.moved")}</span>
      </p>
      <CopyButton text={`${address}#${room.code}`} label={t("invite.copy")} />
      <button onClick={close}>{t("online.noted")}</button>
    </div>
  );
}

export function Online() {
  const sharing = server.value?.sharing;
  const box = useRef<HTMLDivElement>(null);
  // It is at the foot of a laptop's screen, and grows downwards.
  const showAll = () =>
    requestAnimationFrame(() => box.current?.scrollIntoView({ block: "nearest" }));
  useEffect(() => void (sharing?.state === "failed" && showAll()), [sharing?.state]);
  useEffect(() => follow(server.value), [Boolean(sharing)]);
  if (!sharing) return null;
  const isOn = sharing.state === "starting" || sharing.state === "up";
  const control = isOn ? (
    <>
      <p role="status">
        {sharing.problem !== "lost" &&
          t(sharing.address ? "online.up" : "online.starting", sharing)}
      </p>
      <Confirm
        key="off"
        label={t("online.stop")}
        question={t("online.stop.sure")}
        onConfirm={() => turn("off")}
      />
    </>
  ) : (
    <Confirm
      key="on"
      label={t("online.start")}
      question={t("online.start.sure", sharing)}
      onConfirm={() => turn("on")}
    />
  );
  return (
    <div class="stack online" ref={box} onClick={showAll}>
      {trouble(sharing)}
      {control}
    </div>
  );
}
