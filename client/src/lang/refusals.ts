// The server's refusals, in the player's words.

import type { Limits } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { hasPlaceholders, isPhrase, language, t } from "./i18n.ts";
import type { Phrase } from "./phrases.ts";

/** The server's limits, which some refusals quote. */
let quotedLimits: Record<string, number> | null = null;

let ranges: Limits["settings"] = {};

export function quoteLimits({ name_length, file_bytes, worksheet_hands, settings }: Limits) {
  const { rounds, cards, teams } = settings;
  ranges = { ...settings, count: [1, worksheet_hands] };
  const [fewestCards, mostCards] = cards;
  quotedLimits = {
    nameLength: name_length,
    fileMB: file_bytes / 2 ** 20,
    mostHands: rounds[1],
    mostTeams: teams[1],
    fewestCards,
    mostCards,
  };
}

/** @returns Null if it quotes a limit that is not known yet. */
function withLimits(key: Phrase): string | null {
  if (quotedLimits) return t(key, quotedLimits);
  return hasPlaceholders(key) ? null : t(key);
}

/**
 * A refusal in the player's words. The server's own are for programmers, and name settings as the
 * protocol does.
 * @param target That of the rules which were refused.
 */
export function explain(refusal: Refusal, target?: number) {
  const key = `error.${refusal.code}`;
  if (!isPhrase(key)) return t("error.server_error");
  const cause = causeOf(refusal, target);
  const about = refusal.name && t("list.about", { name: refusal.name });
  return [about, withLimits(key) ?? t("error.bad_message"), cause].filter(Boolean).join(" ");
}

export function causeOf({ code, message, setting }: Refusal, target?: number) {
  const fault = setting ?? code;
  // Only the server knows which card or hand it was, and it says so in plain English.
  if (language() === "en" && message && ["bad_cards", "hands"].includes(fault)) {
    return message.replace(
      /^(?:hands: )?(.)(.*?)\.?$/,
      (_, first, rest) => `${first.toUpperCase()}${rest}.`,
    );
  }
  if (fault === "difficulty" && target) return t("noHandMakes", { target });
  const [advice, label] = [`cause.${fault}`, `set.${fault === "count" ? "rounds" : fault}`];
  if (isPhrase(advice)) return withLimits(advice);
  if (!isPhrase(label)) return null;
  const [min, max] = ranges[fault] ?? [];
  return t(max ? "cause.between" : "cause.range", { setting: t(label), min, max });
}
