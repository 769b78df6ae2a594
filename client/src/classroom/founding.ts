// Makes a championship's room, on a socket of its own, so that the form stays up if a step fails.

import { Connection } from "../net/connection.ts";
import type { PlannedPupil, Pupil, Settings, Welcome } from "../net/protocol.ts";
import type { Command } from "../net/types.ts";
import { keepTitle } from "../room/kept-rooms.ts";
import { serverInfo } from "../state/server.ts";
import { deviceId, keepSeat, ownerSecret } from "../state/storage.ts";

/** `from` is their class's name. */
type Entrant = { name: string; from: string; pace_ms: number | null };

/**
 * Namesakes of different classes are told apart by those, as a number would not tell them which to tap.
 */
function pupilsOf(entrants: Entrant[], planned: PlannedPupil[]): Pupil[] {
  return entrants.map(({ name, from, pace_ms }, index) => {
    const { name: short, full_name: full, seat } = planned[index];
    const namesakes = entrants.filter((other) => other.name.toLowerCase() === name.toLowerCase());
    const pupil = { seat, class_name: from, pace_ms };
    if (namesakes.every((other) => other.from === from))
      return { ...pupil, name: short, full_name: full };
    const marked = `${planned[entrants.indexOf(namesakes[0])].name} (${from})`;
    const tells = namesakes.filter((other) => other.from === from).length === 1;
    const fits = marked.length <= serverInfo().limits.name_length;
    return { ...pupil, name: tells && fits ? marked : short, full_name: `${full} (${from})` };
  });
}

/** It rejects with a `Refusal`. A second try with the same `key` goes on with the same room. */
export async function found(
  fields: { key: string; create_key?: string; settings: Partial<Settings> },
  entrants: Entrant[],
): Promise<{ room: string; token: string }> {
  let connection: Connection | undefined;
  async function ask(message: Command) {
    const reply = await (connection as Connection).command(message);
    if (!reply.ok) throw reply.refusal;
    return reply;
  }
  try {
    const welcome: Welcome = await new Promise((resolve, reject) => {
      connection = new Connection({
        greeting: () => [
          {
            type: "create",
            ...fields,
            device: deviceId(),
            owner_secret: ownerSecret() || undefined,
          },
        ],
        onMessage(message) {
          if (message.type === "welcome") resolve(message);
          if (message.type === "error") reject(message);
        },
        onStatus: (status) =>
          ["connecting", "open"].includes(status) || reject({ code: "offline" }),
        onEnd: () => reject({ code: "offline" }),
      });
    });
    const seat = { room: welcome.room, token: welcome.token ?? "" };
    // From here on the room may hold pupils' names, so its host must be able to find it.
    keepSeat({ ...seat, name: null, host: true });
    keepTitle(seat.room, fields.settings.title ?? null);
    // She may have changed her choices since a first try.
    await ask({ type: "configure", settings: fields.settings });
    const { plan } = await ask({ type: "plan_list", names: entrants.map(({ name }) => name) });
    await ask({ type: "enrol", pupils: pupilsOf(entrants, plan?.pupils ?? []) });
    return seat;
  } finally {
    connection?.close();
  }
}
