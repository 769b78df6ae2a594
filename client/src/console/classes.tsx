// Which class each pupil of a championship comes from, and so which division they play in.

import { t } from "../lang/i18n.ts";
import type { Seat } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { selectField } from "../ui/forms.tsx";
import { problem } from "../ui/parts.tsx";

const MOST_ASKED = 8;

const classesOf = ({ seats }: Room) =>
  [...new Set(seats.flatMap((seat) => seat.class_name || []))].sort();

/** The division in which a pupil has begun the match, where there are several. */
function divisionOf(room: Room, { reached }: Seat) {
  const divisions = room.settings.divisions ?? [];
  return reached && isRunning(room) && divisions.length > 1 && divisions[reached.division ?? 0];
}

function choice(room: Room, seat: Seat, label: string) {
  const move = (to: string) => {
    const pupils = room.seats
      .filter(({ listed }) => listed)
      .map(({ id, name, full_name }) => ({
        name,
        full_name,
        seat: id,
        class_name: id === seat.id ? to : null,
      }));
    command({ type: "enrol", pupils });
  };
  const own = seat.class_name ?? "";
  const division = divisionOf(room, seat);
  const names = classesOf(room).filter((name) => !division || division.classes?.includes(name));
  const options = [...new Set([own, ...names])].sort();
  const labelled = options.map((name): [string, string] => [name, name || "–"]);
  return selectField(label, own, labelled, move);
}

export function classField(room: Room, seat: Seat) {
  if (!seat.listed || !classesOf(room).length) return null;
  const division = divisionOf(room, seat);
  return (
    <>
      {choice(room, seat, t("stage.class"))}
      {division && <p class="muted">{t("stage.staysIn", { division: division.name })}</p>}
    </>
  );
}

/** Asks for the class of anybody who was added to the list. */
export function missingClasses(room: Room) {
  const classless = room.seats.filter((seat) => seat.listed && !seat.class_name);
  if (!classless.length || !classesOf(room).length) return null;
  const hasDivisions = (room.settings.divisions?.length ?? 0) > 1;
  return (
    <div class="stack missing-classes">
      {problem(t(hasDivisions ? "stage.noClass.until" : "stage.noClass"))}
      {classless.slice(0, MOST_ASKED).map((seat) => (
        <div key={seat.id}>{choice(room, seat, seat.name)}</div>
      ))}
    </div>
  );
}
