// Hands as a worksheet, with the answer key on a page of its own.

import { t } from "../lang/i18n.ts";
import type { Sheet } from "../net/protocol.ts";
import { SIGNS } from "./arithmetic.ts";
import { smallHand } from "./small.tsx";
import { toldSolution } from "./telling.tsx";
import "./sheet.css";

/** @param caption What the hands were set as. */
export function sheetPages({ hands, target, ops }: Sheet & { ops: string }, caption?: string) {
  const signs = [...ops].map((op) => SIGNS[op]).join(" ");
  const source = caption && (
    <p class="muted">
      <bdi>{caption}</bdi>
    </p>
  );
  return (
    <>
      <section class="sheet paper">
        <header>
          <h2>{t("hand.make", { target })}</h2>
          <p>{t("sheet.name")}</p>
        </header>
        {source}
        <p>{t("sheet.task", { target, signs })}</p>
        <ol>
          {hands.map(({ cards }) => (
            <li>
              {smallHand(cards)}
              <span class="blank">= {target}</span>
            </li>
          ))}
        </ol>
      </section>
      <section class="sheet key paper">
        <header>
          <h2>{t("sheet.key")}</h2>
        </header>
        {source}
        <ol>
          {hands.map(({ cards, solution }) => (
            <li>
              {smallHand(cards)}
              {toldSolution(cards, solution)}
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
