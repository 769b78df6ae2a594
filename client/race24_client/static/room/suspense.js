// A player's screen while the podium fills, in step with the wall.

import { t } from "../lang/i18n.js";
import { announce } from "../ui/feedback.js";
import { html, useEffect } from "../vendor/preact.js";
import { onPodium, podium, shownName, withNotes } from "./rankings.js";
import { reactions } from "./reactions.js";

/** @param {{room: Room, finished: Finished, shown: number}} props `shown` is from `useReveal`. */
export function Suspense({ room, finished, shown }) {
  const leaders = withNotes(room, finished, onPodium(finished.leaders, finished));
  useEffect(() => {
    for (const { name, place } of leaders) {
      if (place === shown) announce(t("suspense.placed", { place, name: shownName(name) }));
    }
  }, [shown]);
  return html`<section class="narrow suspense">
    <h1>${t("suspense.drumroll")}</h1>
    ${podium(leaders, finished.settings.team_names, shown)} ${reactions(room)}
  </section>`;
}
