// The host's side of a knock.

import { useEffect, useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Seat } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import { announce } from "../ui/feedback.tsx";
import { portrait } from "../ui/people.tsx";
/** Whoever is being asked about stays, so that a tap cannot go to a later knock. */
export function LetIn({ seats }: { seats: Seat[] }) {
  const shown = useRef("");
  const seat = seats.find(({ id }) => id === shown.current) ?? seats[0];
  shown.current = seat.id;
  return <Question key={seat.id} seat={seat} />;
}

/** One at a time, over whichever screen the host has up. */
function Question({ seat }: { seat: Seat }) {
  const question = t("knock.asks", { name: seat.name });
  useEffect(() => announce(question), [question]);
  const answer = (yes: boolean) => command({ type: "let_in", seat: seat.id, yes });
  return (
    <div class="paper prompt knock" role="group" aria-label={question}>
      <p>
        {portrait(seat)}
        <span>{question}</span>
      </p>
      <button class="primary" onClick={() => answer(true)}>
        {t("knock.yes")}
      </button>
      <button onClick={() => answer(false)}>{t("knock.no")}</button>
    </div>
  );
}
