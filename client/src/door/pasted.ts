// Finds a way into the game in whatever was typed or pasted. Only the part of a link after its `#`
// is read, so a link never leads to another site, and one with an older address of this server works.

/** The letters that the server makes codes of. No word has only these. */
const LETTER = "[BCDFGHJKMNPQRSTVWXZ]";
const [CODE_LENGTH, CARD_LENGTH, TOKEN_LENGTH] = [6, 8, 24];

/** As a code is printed: in two halves. */
const halves = (length: number) => `\\b${LETTER}{${length / 2}}[\\s-]*${LETTER}{${length / 2}}\\b`;
const [CODE, CARD] = [halves(CODE_LENGTH), halves(CARD_LENGTH)];
/** A mail program may break a long line inside a token. */
const TOKEN = `(?:\\s*[\\w-]){${TOKEN_LENGTH}}|[\\w-]+`;

/** Pages that are no room, such as a challenge. Their names are words, so each has a vowel. */
const PAGE_LINK = /#\/[a-z]*[aeiou][\w/?&=%+*,.~()'!-]*/;
const SEAT_LINK = new RegExp(`(${CODE})/(host|seat|projector)/(${TOKEN})`, "i");
const WATCH_LINK = new RegExp(`(${CODE})/(?:watch|projector)\\b`, "i");

/** Full-width forms, every kind of dash, and the unseen marks that chats add. */
const plain = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/[\p{Pd}−ー]/gu, "-")
    .replace(/\p{Cf}/gu, "");

/** A mail filter wraps a link in one of its own, and escapes it. */
const unescaped = (text: string) =>
  plain(
    text.replace(/%25/g, "%").replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
      return new URLSearchParams(`text=${escapes}`).get("text") ?? "";
    }),
  );

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();

/** @returns Either may be empty. */
export function codesIn(text: string): { code: string; card: string } {
  // A token's dashes may happen to set off letters that look like a code.
  const words = unescaped(text)
    .replace(/\w+:\/\/[^\s#]*/g, " ")
    .replace(new RegExp(`[\\w-]{${TOKEN_LENGTH},}`, "g"), " ");
  const all = lettersOf(words);
  const isBare = new RegExp(`^${LETTER}+$`).test(all);
  if (isBare && all.length === CODE_LENGTH) return { code: all, card: "" };
  if (isBare && all.length === CARD_LENGTH) return { code: "", card: all };
  // Six letters of a mistyped card must not be taken for a room's code.
  if (isBare && all.length !== CODE_LENGTH + CARD_LENGTH) return { code: "", card: "" };

  const card = words.match(new RegExp(CARD, "i"))?.[0] ?? "";
  const rest = words.replace(card, " ");
  const code = rest.match(new RegExp(`#${CODE}`, "i")) ?? rest.match(new RegExp(CODE, "i"));
  if (isBare && !(code && card)) {
    return { code: all.slice(0, CODE_LENGTH), card: all.slice(CODE_LENGTH) };
  }
  return { code: lettersOf(code?.[0] ?? ""), card: lettersOf(card) };
}

/** @returns One of the page's addresses, from its `#` on. */
export function addressIn(text: string): string | null {
  const clear = unescaped(text);
  // A challenge's query has escapes of its own, so it is first looked for as it came.
  const page = plain(text).match(PAGE_LINK) ?? clear.match(PAGE_LINK);
  if (page) return page[0].replace(/[.,?!)']+$/, "");

  const seat = clear.match(SEAT_LINK);
  if (seat) return `#${lettersOf(seat[1])}/${seat[2].toLowerCase()}/${seat[3].replace(/\s/g, "")}`;
  const watched = clear.match(WATCH_LINK);
  if (watched) return `#${lettersOf(watched[1])}/watch`;

  const { code, card } = codesIn(text);
  if (card) return `#${code}/card/${card}`;
  return code ? `#${code}` : null;
}
