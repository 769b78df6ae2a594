// Making, printing and withdrawing pupils' cards. No code shows unasked, as the screen may be mirrored.

import { useEffect, useState } from "preact/hooks";
import { sides } from "../../console/host-bar.tsx";
import { t } from "../../lang/i18n.ts";
import { sendCommand } from "../../net/connection.ts";
import type { SeatCard } from "../../net/protocol.ts";
import type { Refusal } from "../../net/types.ts";
import { awaited, heading } from "../../progress/parts.tsx";
import { namesIn } from "../../progress/records.ts";
import { Printout } from "../../reports/printout.tsx";
import { command, connectionStatus, reportRefusal } from "../../room/commands.ts";
import type { Room } from "../../room/types.ts";
import { showHostScreen } from "../../state/store.ts";
import { toast } from "../../ui/feedback.tsx";
import { Confirm, emptyState } from "../../ui/forms.tsx";
import { icon } from "../../ui/icons.tsx";
import type { View } from "../../ui/parts.tsx";
import { person } from "../../ui/people.tsx";
import { cardCode, cardSheet } from "./card-sheet.tsx";
import { caution, homeWarning, inOrder } from "./parts.tsx";

/** The pupils' cards as they are. Asking makes none. */
export function useCards(room: Room) {
  const [answer, setAnswer] = useState<{ cards?: SeatCard[]; refusal?: Refusal }>({});
  const reload = async () => {
    const reply = await sendCommand({ type: "seat_cards" });
    setAnswer((old) =>
      reply.ok ? { cards: inOrder(room, reply.cards ?? []) } : { ...old, refusal: reply.refusal },
    );
  };
  useEffect(() => void reload(), [namesIn(room), connectionStatus()]);
  return { ...answer, reload };
}

function CardRow({
  card: { name, code },
  onPrint,
  onIssue,
}: {
  card: SeatCard;
  onPrint: () => void;
  onIssue: () => void;
}) {
  const [shown, setShown] = useState<string | null>();
  const actions = code ? (
    <>
      <button
        onClick={() => setShown(shown === code ? undefined : code)}
        aria-expanded={shown === code}
      >
        {shown === code ? cardCode(code) : t("term.cards.show")}
      </button>
      <button onClick={onPrint}>{t("print")}</button>
      <Confirm
        label={t("term.cards.replace")}
        question={t("term.cards.replace.sure", { name })}
        onConfirm={onIssue}
      />
    </>
  ) : (
    <span class="muted">{t("term.cards.without")}</span>
  );
  return (
    <li>
      <div class="row" role="group" aria-label={name}>
        {person(name)}
        {actions}
      </div>
    </li>
  );
}

const noPupils = () =>
  emptyState(
    t("term.cards.noPupils"),
    <button onClick={() => showHostScreen("players")}>{t("list.add")}</button>,
  );

export function CardsPage({ room }: { room: Room }) {
  const { cards, refusal, reload } = useCards(room);
  const [printing, printFor] = useState<string[] | null>(null);
  const [justMade, setJustMade] = useState<string[]>([]);
  const idsOf = (test: (card: SeatCard) => unknown) =>
    (cards ?? []).filter(test).map(({ id }) => id);
  const [made, missing] = [idsOf(({ code }) => code), idsOf(({ code }) => !code)];
  const fresh = made.filter((id) => justMade.includes(id));
  const locksOut = room.class_list && missing.length > 0 && room.sets.length > 0;

  if (printing && cards) {
    return (
      <Printout title={t("term.cards")} onBack={() => printFor(null)}>
        {cardSheet(
          room,
          cards.filter(({ id }) => printing.includes(id)),
        )}
      </Printout>
    );
  }

  const issue = async (seats: string[], replace: boolean) => {
    const reply = await sendCommand({ type: "issue_cards", seats, replace });
    if (!reply.ok) return reportRefusal(reply.refusal);
    await reload();
    // A whole class's first cards need no button of their own.
    setJustMade(made.length ? [...fresh, ...seats] : []);
    toast(t("term.cards.made", { n: seats.length }));
  };
  const withdraw = async () => {
    if (await command({ type: "withdraw_cards" })) reload();
  };
  const printer: (seats: string[], label: string, primary: boolean) => View = (
    seats,
    label,
    primary,
  ) =>
    seats.length > 0 && (
      <button class={primary ? "primary" : undefined} onClick={() => printFor(seats)}>
        {icon("print")}
        {label}
      </button>
    );

  return (
    <section class="term">
      <header>
        {heading(t("term.cards"), room.settings.title)}
        {sides("pupils", "cards")}
      </header>
      <div class="box stack">
        <p>{t("term.cards.text")}</p>
        {homeWarning("term.reach.cards")}
        {awaited({ data: cards, refusal })}
        {cards?.length === 0 && noPupils()}
        {locksOut && caution(<p>{t("term.cards.locksOut")}</p>)}
        <div class="row">
          {missing.length > 0 && (
            <button class="primary" onClick={() => issue(missing, false)}>
              {t("term.cards.make", { n: missing.length })}
            </button>
          )}
          {printer(fresh, t("term.cards.printNew", { n: fresh.length }), !missing.length)}
          {printer(made, t("term.cards.printAll"), !missing.length && !fresh.length)}
          {made.length > 0 && (
            <Confirm
              label={t("term.cards.withdraw")}
              question={t("term.cards.withdraw.sure")}
              onConfirm={withdraw}
            />
          )}
        </div>
      </div>
      {made.length > 0 && (
        <ul class="box card-holders">
          {cards?.map((card) => (
            <CardRow
              key={card.id}
              card={card}
              onPrint={() => printFor([card.id])}
              onIssue={() => issue([card.id], true)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
