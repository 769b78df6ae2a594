// The way into a race with the computer. The device keeps the room, and so the bot goes on knowing
// the player's pace.

import { t } from "../lang/i18n.ts";
import { connect } from "../room/entry.ts";
import { deviceStorage, randomKey, tabStorage } from "../state/storage.ts";

/** An odd number of hands makes a tie rare, and a beaten player may take their time to finish one. */
const SETTINGS = { mode: "computer", rounds: 7, countdown_seconds: 2, reveal_seconds: null };

export function raceComputer() {
  addEventListener("hashchange", () => tabStorage.set("racingComputer", null), { once: true });
  // Creating with the same key again returns the same seat.
  const key = deviceStorage.get("computer", "") || randomKey();
  deviceStorage.set("computer", key);
  connect({ type: "create", name: t("report.player"), settings: SETTINGS, key });
}
