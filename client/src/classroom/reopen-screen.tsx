// The owner's way back into a class whose host link this browser does not have.

import { useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { request } from "../net/http.ts";
import type { Refusal } from "../net/types.ts";
import { plainCode } from "../room/entry.ts";
import { enterAsHost } from "../room/kept-rooms.ts";
import { state } from "../state/store.ts";
import { problem, roomCode } from "../ui/parts.tsx";

export function Reopen() {
  const code = plainCode(state.route.rest);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  // Each request ends the link that the one before it made.
  const busy = useRef(false);
  async function reopen() {
    if (busy.current) return;
    busy.current = true;
    try {
      if (!code) throw { code: "no_such_room" };
      enterAsHost(await (await request(`api/classes/${code}`, null, { method: "POST" })).json());
    } catch (failure) {
      busy.current = false;
      setRefusal(failure as Refusal);
    }
  }
  return (
    <section class="narrow">
      <h1>
        {t("reopen.title")} {roomCode(code)}
      </h1>
      <p>{t("reopen.text")}</p>
      {problem(refusal && explain(refusal))}
      <div class="row centred">
        <button class="primary" onClick={reopen}>
          {t("reopen.do")}
        </button>
        <a class="button" href="#">
          {t("cancel")}
        </a>
      </div>
    </section>
  );
}
