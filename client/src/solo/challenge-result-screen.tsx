// How a challenge ended, for whoever opens the reply. Nothing is played here.

import { smallHand } from "../board/small.tsx";
import { seconds, t } from "../lang/i18n.ts";
import { scroller } from "../progress/parts.tsx";
import { state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { notice, screenReaderText } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { handsIn, timesIn } from "./address.ts";
import { nameIn } from "./challenge-screen.tsx";
import { compare, scoreOf } from "./challenges.ts";

export function ChallengeResult() {
  const { route } = state;
  const sent = timesIn(route);
  const replied = timesIn(route, "reply");
  const play = (
    <a class="button primary" href="#/solo">
      {t("lesson.play")}
    </a>
  );
  if (!sent || !replied) {
    return notice(
      t("link.refused"),
      <>
        <p>{t("challenge.cut")}</p>
        {play}
      </>,
    );
  }

  const sender = nameIn(route, "from") || t("challenge.sender");
  const taker = nameIn(route, "by") || t("challenge.friend");
  const { won, lost } = scoreOf(sent, replied);
  const winner = {
    name: won > lost ? sender : taker,
    won: Math.min(won, lost),
    lost: Math.max(won, lost),
  };
  const cell = (own: number | null, theirs: number | null) => (
    <td>
      {compare(own, theirs) > 0 && [icon("trophy"), screenReaderText(t("challenge.takes"))]}{" "}
      {own === null ? t("challenge.missed") : seconds(own, 2)}
    </td>
  );
  const rows = handsIn(route).map((cards, hand) => (
    <tr>
      <th scope="row">{smallHand(cards)}</th>
      {cell(sent[hand], replied[hand])}
      {cell(replied[hand], sent[hand])}
    </tr>
  ));
  const table = (
    <table>
      <thead>
        <tr>
          <td />
          <th>{person(sender)}</th>
          <th>{person(taker)}</th>
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
  const title = t(won === lost ? "challenge.draw" : "challenge.defeat", winner);
  return (
    <section class="column">
      <h1>{title}</h1>
      <div class="box">{scroller(title, table)}</div>
      {play}
    </section>
  );
}
