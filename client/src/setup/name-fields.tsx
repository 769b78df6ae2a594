// The fields that name a room and its teams.

import { t } from "../lang/i18n.ts";
import type { Settings } from "../net/protocol.ts";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { textField } from "../ui/parts.tsx";
import { teamName } from "../ui/teams.tsx";

const TEAM_NAME_LENGTH = 24;

export const titleField = (
  value: string | null,
  onChange: (title: string) => void,
  placeholder = t("name.example"),
) =>
  textField(t("name.room"), value ?? "", onChange, {
    placeholder,
    dir: "auto",
    maxlength: serverInfo().limits.title_length,
  });

export function teamNameFields(
  { teams, team_names: given }: SettingsDraft,
  change: (change: Partial<Settings>) => void,
) {
  // The names of teams that are not playing just now are kept.
  const length = Math.max(teams, given?.length ?? 0);
  const names = Array.from({ length }, (_, team) => given?.[team] ?? "");
  const field = (name: string, team: number) =>
    textField(
      t("name.team", { number: team + 1 }),
      name,
      (typed) => change({ team_names: names.map((old, at) => (at === team ? typed : old)) }),
      { placeholder: teamName(team, null), dir: "auto", maxlength: TEAM_NAME_LENGTH },
    );
  return teams > 0 && <div class="fields">{names.slice(0, teams).map(field)}</div>;
}
