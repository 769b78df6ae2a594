// A player's screen in a sprint. It stays up from hand to hand, so that the focus and the buttons
// stay where they are.

import { t } from "../../lang/i18n.ts";
import { Clock } from "../../race/clock.tsx";
import { cheer, RunBoard, starsOf } from "../../race/run-screen.tsx";
import { modeOf } from "../../room/mode.ts";
import type { Room } from "../../room/types.ts";
import { isBetweenHands } from "../../room/view.ts";
import { handTitle } from "../../room/wording.ts";
import { icon } from "../../ui/icons.tsx";
import { screenReaderText, type View } from "../../ui/parts.tsx";

const stars = (n: number) =>
  n > 0 && (
    <span class="stars" role="img" aria-label={t("sprint.worth", { n })}>
      {"★".repeat(n)}
    </span>
  );

const through = () => (
  <div class="through">
    {icon("flag")}
    <h2>{t("sprint.through")}</h2>
    <p>{t("sprint.through.text")}</p>
  </div>
);

/** @returns Null outside the sprint itself. */
export function runScreen(room: Room): View {
  const { phase, me, result, settings } = room;
  if (phase !== "round") return null;
  const score = me?.score ?? 0;
  return (
    <section class="play run">
      <div class="play-head">
        <h1>
          <small>
            {handTitle(room)} {stars(starsOf(room))}
            {screenReaderText(". ")}
          </small>
          {t("hand.make", { target: settings.target })}
        </h1>
        <Clock room={room} />
        <p class="score">
          <b key={score}>{score}</b> {t("points", { n: score })}
        </p>
      </div>
      {modeOf(room).strip?.(room)}
      {isBetweenHands(room) && result?.last ? through() : <RunBoard room={room} />}
      {cheer()}
    </section>
  );
}
