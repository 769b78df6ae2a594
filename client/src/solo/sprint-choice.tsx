// The choice of a solo sprint's length, before its clock starts.

import { t } from "../lang/i18n.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { SPRINT_LENGTHS, sprintAddress } from "./start.ts";

export const SprintChoice = () => (
  <section class="narrow">
    <h1>{t("home.sprint")}</h1>
    <p class="muted">{t("sprint.rule")}</p>
    <div class="stack">
      {SPRINT_LENGTHS.map((length, index) => (
        <a class={classes("button", index === 1 && "primary")} href={sprintAddress(length)}>
          {icon("timer")}
          {t("summary.minutes", { n: length / 60 })}
        </a>
      ))}
    </div>
  </section>
);
