// The page's side of the mode in tests/game/toy_mode.py.

import { send } from "../net/connection.js";
import { html } from "../vendor/preact.js";

export default {
  strip: (room) =>
    html`<p>Worth ${room.me.mode.worth} <button onClick=${() => send({ type: "bet" })}>Bet</button></p>`,
  projectorLine: (room) => room.mode && `Doubled for ${room.mode.names.join(", ")}`,
};
