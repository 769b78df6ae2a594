// The room's sets, open ones first, beside the form for a new one.

import { useState } from "preact/hooks";
import { t } from "../../lang/i18n.ts";
import type { SeatCard, SetList, SetSummary } from "../../net/protocol.ts";
import { awaited, heading, shareBar } from "../../progress/parts.tsx";
import { useRecords } from "../../progress/records.ts";
import type { Room } from "../../room/types.ts";
import { KeepLinkPrompt } from "../../setup/host-link.tsx";
import { showHostScreen } from "../../state/store.ts";
import { toast } from "../../ui/feedback.tsx";
import { emptyState } from "../../ui/forms.tsx";
import { textField } from "../../ui/parts.tsx";
import { useCards } from "./cards.tsx";
import { caution, homeWarning } from "./parts.tsx";
import { SetForm } from "./set-form.tsx";
import { SetPage } from "./set-page.tsx";
import { setFacts, setName } from "./set-parts.tsx";

const [FIRST_SHOWN, MORE_SHOWN] = [5, 25];

const setList = (sets: SetSummary[], onOpen: (summary: SetSummary) => void) => (
  <ul class="set-list">
    {sets.map((summary) => (
      <li key={summary.set}>
        <button onClick={() => onOpen(summary)}>
          <b>
            <bdi>{setName(summary)}</bdi>
          </b>
          <small>{setFacts(summary)}</small>
          {shareBar(summary.finished, summary.pupils)}
          <small>{t("term.set.counts", summary)}</small>
        </button>
      </li>
    ))}
  </ul>
);

function ClosedSets({
  sets,
  onOpen,
}: {
  sets: SetSummary[];
  onOpen: (summary: SetSummary) => void;
}) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const [search, setSearch] = useState("");
  const found = sets.filter((one) =>
    `${setName(one)} ${setFacts(one)}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <section class="stack closed-sets">
      <h2>{t("term.sets.closed", { n: sets.length })}</h2>
      {sets.length > FIRST_SHOWN &&
        textField(t("term.sets.search"), search, setSearch, { type: "search" })}
      {found.length ? (
        setList(found.slice(0, shown), onOpen)
      ) : (
        <p class="muted">{t("term.sets.notFound")}</p>
      )}
      {found.length > shown && (
        <button onClick={() => setShown(shown + MORE_SHOWN)}>{t("term.sets.more")}</button>
      )}
    </section>
  );
}

function cardsNote(cards: SeatCard[], toCards: () => void) {
  const n = cards.filter(({ code }) => !code).length;
  const words = t(n === cards.length ? "term.form.noCards" : "term.form.someCards", { n });
  return (
    n > 0 &&
    caution(
      <>
        <p>{words}</p>
        <button type="button" onClick={toCards}>
          {t("term.form.toCards")}
        </button>
      </>,
    )
  );
}

export function Homework({ room }: { room: Room }) {
  const [opened, open] = useState<number | null>(null);
  const [deleted, setDeleted] = useState<number | null>(null);
  const { cards } = useCards(room);
  // The counts come on the socket, so the whole history is read only when a set opens or closes.
  const list = useRecords<SetList>(room, "sets", [room.sets.map(({ set }) => set), deleted]);
  const sets = (list.data?.sets ?? [])
    .filter(({ set }) => set !== deleted)
    .map((one) => ({ ...one, ...room.sets.find(({ set }) => set === one.set) }) as SetSummary);
  if (opened) {
    const known = [...sets, ...room.sets].find(({ set }) => set === opened);
    return (
      <SetPage
        room={room}
        set={opened}
        name={setName(known ?? { set: opened, title: "" })}
        onBack={() => open(null)}
        onDeleted={() => {
          toast(t("term.set.deleted"));
          setDeleted(opened);
          open(null);
        }}
      />
    );
  }

  const [current, closed] = [sets.filter((one) => one.open), sets.filter((one) => !one.open)];
  const onOpen = ({ set }: SetSummary) => open(set);
  const onAssigned = (set: number) => {
    toast(t("term.form.done"));
    open(set);
  };
  const notes = (
    <>
      {homeWarning("term.reach.homework")}
      {room.class_list && cards && cardsNote(cards, () => showHostScreen("cards"))}
    </>
  );
  return (
    <section class="term">
      <header>{heading(t("term.homework"), room.settings.title)}</header>
      <KeepLinkPrompt room={room} />
      <div class="homework">
        <section class="stack">
          <h2>{t("term.sets.open")}</h2>
          {awaited(list)}
          {current.length ? setList(current, onOpen) : list.data && emptyState(t("term.sets.none"))}
        </section>
        <SetForm room={room} notes={notes} onAssigned={onAssigned} />
        {closed.length > 0 && <ClosedSets sets={closed} onOpen={onOpen} />}
      </div>
    </section>
  );
}
