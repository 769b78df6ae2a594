// The teacher's term: homework, progress and pupils' cards.

import { t } from "../../lang/i18n.ts";
import type { Room } from "../../room/types.ts";
import { tabStorage } from "../../state/storage.ts";
import { CardsPage } from "./cards.tsx";
import { Homework } from "./homework.tsx";
import type { TermPage } from "./parts.tsx";
import { ProgressPage } from "./progress.tsx";
import "./term.css";

const PAGES = { homework: Homework, progress: ProgressPage, cards: CardsPage };

export function Term({ room }: { room: Room }) {
  const key = `term.${room.code}`;
  const page = tabStorage.get(key, "homework" as TermPage);
  const go = (name: TermPage) => {
    tabStorage.set(key, name);
  };
  const names = Object.keys(PAGES) as TermPage[];
  const tabs = (
    <nav class="term-tabs unprinted" aria-label={t("tab.term")}>
      {names.map((name) => (
        <button aria-current={name === page ? "page" : undefined} onClick={() => go(name)}>
          {t(`term.${name}`)}
        </button>
      ))}
    </nav>
  );
  const Shown = PAGES[page];
  return <Shown room={room} tabs={tabs} go={go} />;
}
