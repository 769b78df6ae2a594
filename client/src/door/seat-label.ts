// What the button that goes back to a kept seat says.

import { t } from "../lang/i18n.ts";
import type { KeptSeat } from "../state/storage.ts";
export const seatLabel = ({ host, name }: KeptSeat) =>
  host ? t("join.continueHost") : t("join.continueAs", { name });
