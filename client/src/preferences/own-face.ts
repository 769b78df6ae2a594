// Gives a new seat the face that its player chose in another room.

import { sendCommand } from "../net/connection.ts";
import { afterEachMessage } from "../room/effects.ts";
import { state } from "../state/store.ts";

/** A room may have come before this file did. */
function bringFace({ room, prefs: { face } } = state) {
  if (!face || room?.me?.name !== face.name || room.me.face || room.traits.private) return;
  sendCommand({ type: "choose_face", character: face.look[0], colour: face.look[1] });
}

bringFace();
afterEachMessage((_before, _room, { type }) => type === "welcome" && bringFace());
