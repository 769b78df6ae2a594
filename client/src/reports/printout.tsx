// Pages to print, in place of a screen. They stay up, as some browsers print after `print` returns.

import { useEffect, useRef, useState } from "preact/hooks";
import { backRow, printButton } from "../classroom/term/parts.tsx";
import { t } from "../lang/i18n.ts";
import { classes, type View } from "../ui/parts.tsx";

/** It opens the print dialog once every image has come. */
export function Printout({
  title,
  onBack,
  children,
}: {
  title: string;
  onBack: () => void;
  children: View;
}) {
  const pages = useRef<HTMLDivElement>(null);
  const [ready, setReady] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const check = () =>
    setReady(
      [...(pages.current?.querySelectorAll("img") ?? [])].every((image) => image.naturalWidth),
    );
  useEffect(check);
  useEffect(() => {
    if (ready) print();
  }, [ready]);

  const waiting = (
    <p class="loading row">
      {t("load.waiting")}
      <button onClick={() => setAttempt(attempt + 1)}>{t("retry")}</button>
    </p>
  );
  return (
    <section class="column printout">
      {backRow(onBack, ready ? printButton() : waiting)}
      <h1 class="unprinted">{title}</h1>
      <div
        key={attempt}
        ref={pages}
        class={classes("stack", !ready && "unprinted")}
        onLoadCapture={check}
      >
        {children}
      </div>
    </section>
  );
}
