// The page's side of the mode in tests/game/toy_mode.py.

import { send } from "../net/connection.ts";
import type { ModeHooks } from "../room/mode.ts";

export default {
  strip: ({ me }) =>
    me?.mode?.type === "own_bet" && (
      <p>
        Worth {me.mode.worth} <button onClick={() => send({ type: "bet" })}>Bet</button>
      </p>
    ),
  projectorLine: ({ mode }) => mode?.type === "bets_shown" && `Doubled for ${mode.names.join(", ")}`,
} satisfies ModeHooks;
