// Why somebody is no longer in a room, and the way back in if there is one.

import { t } from "../lang/i18n.ts";
import type { Ending } from "../net/types.ts";
import { takeSeat } from "../room/entry.ts";
import { update } from "../state/store.ts";
import { homeLink, notice } from "../ui/parts.tsx";

/** `code` is that of the room in the address, if there is one. */
type Props = { ending: Ending; code: string; onRetry: () => void };

function wayBack({ ending, code, onRetry }: Props) {
  if (ending === "banned" || ending === "cut" || (ending === "gone" && code)) return null;
  if (ending === "card") return { label: t("ending.rejoin"), go: () => update({ ending: null }) };
  if (ending === "replaced")
    return { label: t("ending.resume"), go: code ? () => takeSeat(code) : onRetry };
  return { label: t(ending === "removed" ? "ending.rejoin" : "retry"), go: onRetry };
}

export function Ended(props: Props) {
  const topic = props.ending === "card" ? "mycard.dead" : (`ending.${props.ending}` as const);
  const back = wayBack(props);
  return notice(
    t(topic),
    <>
      <p>{t(`${topic}.text`)}</p>
      <div class="row centred">
        {back && (
          <button class="primary" onClick={back.go}>
            {back.label}
          </button>
        )}
        {homeLink()}
      </div>
    </>,
  );
}
