// A few fixed reactions: the buttons that send them, and the ones that come in.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { sendCommand } from "../net/connection.ts";
import type { Reaction, Reactions, Reactor } from "../net/protocol.ts";
import { afterEachMessage } from "../room/effects.ts";
import type { Room } from "../room/types.ts";
import { person, portrait } from "../ui/people.tsx";
import { useRedraw } from "../ui/redraw.ts";

import PICTURES from "./reactions.svg";
import "./reactions.css";

const REACTIONS: Reaction[] = ["clap", "wow", "laugh", "fire", "oops"];

/** The server takes four at once, and then one every 2 s. One is kept spare, for an uneven link. */
const [BURST, EVERY_MS] = [3, 2000];
const [MOST_AFLOAT, AFLOAT_MS] = [12, 2600];

const picture = (reaction: Reaction) => (
  <svg class="reaction" viewBox="0 0 64 64" aria-hidden="true">
    <use href={`${PICTURES}#${reaction}`} />
  </svg>
);

/** When the whole allowance is back. It outlives the bar, as the server's count does. */
let restedAt = 0;
const untilAllowed = () => Math.max(0, restedAt - (BURST - 1) * EVERY_MS - performance.now());

/** Once somebody has unfolded the bar, it stays so. */
const isUnfolded = signal(false);

/** @param props `folded` shows one button in place of all, on a screen that has more to do. */
export function ReactionBar({ room, folded }: { room: Room; folded?: boolean }) {
  const [wait, redraw] = [untilAllowed(), useRedraw()];
  const [sent, setSent] = useState<Reaction | null>(null);
  useEffect(() => {
    const timer = wait ? setTimeout(redraw, wait + 1) : undefined;
    return () => clearTimeout(timer);
  });
  if (!room.settings.reactions) return null;
  const react = (reaction: Reaction) => {
    if (untilAllowed()) return;
    restedAt = Math.max(restedAt, performance.now()) + EVERY_MS;
    // One that is refused or lost is not worth a toast.
    sendCommand({ type: "react", reaction });
    setSent(reaction);
    redraw();
  };
  // In a large room a player's reaction shows only on the wall, so its button answers the tap.
  const button = (reaction: Reaction) => (
    <button
      aria-label={t(`react.${reaction}`)}
      title={t(`react.${reaction}`)}
      aria-disabled={wait > 0}
      onClick={() => react(reaction)}
    >
      {sent === reaction ? (
        <span key={restedAt} class="sent">
          {picture(reaction)}
        </span>
      ) : (
        picture(reaction)
      )}
    </button>
  );
  const unfold = () => {
    isUnfolded.value = true;
  };
  const opener = (
    <button aria-label={t("react.title")} title={t("react.title")} onClick={unfold}>
      {picture("laugh")}
    </button>
  );
  return (
    <div class="reaction-bar" role="group" aria-label={t("react.title")}>
      {folded && !isUnfolded.value ? opener : REACTIONS.map(button)}
    </div>
  );
}

type Floater = { key: number; reaction: Reaction; sender?: Reactor; count?: number };

const screens = new Set<(message: Reactions) => void>();
afterEachMessage((_before, _room, message) => {
  if (message.type === "reactions") for (const show of screens) show(message);
});

let launched = 0;

/** One for each sender who is named, and one for all the others of each kind. */
function floatersOf({ counts, senders }: Reactions): Floater[] {
  return REACTIONS.flatMap((reaction) => {
    const named = senders.filter((sender) => sender.reaction === reaction);
    const count = (counts[reaction] ?? 0) - named.length;
    const each = [...named.map((sender) => ({ sender })), ...(count > 0 ? [{ count }] : [])];
    return each.map((who) => ({ key: launched++, reaction, ...who }));
  });
}

const floating = ({ key, reaction, sender, count = 0 }: Floater) => (
  <div key={key} class="floater">
    {picture(reaction)}
    {sender?.name ? (
      <p>
        {portrait(sender)}
        {person(sender.name)}
      </p>
    ) : (
      count > 1 && <p>×{count}</p>
    )}
  </div>
);

/** They are not read out: a room's cheering would drown the game. */
export function FloatingReactions({ room }: { room: Room }) {
  const [afloat, setAfloat] = useState<Floater[]>([]);
  useEffect(() => {
    const show = (message: Reactions) => {
      const fresh = floatersOf(message);
      setAfloat((old) => [...fresh, ...old].slice(0, MOST_AFLOAT));
      setTimeout(() => setAfloat((old) => old.filter((one) => !fresh.includes(one))), AFLOAT_MS);
    };
    screens.add(show);
    return () => void screens.delete(show);
  }, []);
  if (!room.settings.reactions) return null;
  return (
    <div class="floaters" aria-hidden="true">
      {afloat.map(floating)}
    </div>
  );
}

/** Both, for a player's screen that has no cards in play. */
export const reactions = (room: Room, folded = false) =>
  room.settings.reactions && (
    <>
      <ReactionBar room={room} folded={folded} />
      <FloatingReactions room={room} />
    </>
  );
