// The names of a championship's classes, and the divisions that they make.

import type { Division } from "../net/protocol.ts";

export const CLASS_NAME_LENGTH = 24;

const cut = (text: string, length: number) => [...text].slice(0, length).join("").trim();

/** Titles that are alike once cut get a number. */
export function classNames(titles: string[]) {
  const names = titles.map((title) => cut(title, CLASS_NAME_LENGTH));
  return names.map((name, at) =>
    names.indexOf(name) === names.lastIndexOf(name)
      ? name
      : `${cut(name, CLASS_NAME_LENGTH - 3)} ${at + 1}`,
  );
}

/**
 * The divisions that have a class in them. One that she has not named goes by its classes.
 * @param numbers The division of each class.
 * @param chosen What she has chosen for each division, by its number.
 */
export function divisionsFor(classes: string[], numbers: number[], chosen: Partial<Division>[]) {
  return [...new Set(numbers)].sort().map((number) => {
    const own = classes.filter((_, at) => numbers[at] === number);
    const { name = "", deck = "classic" } = chosen[number] ?? {};
    const all = own.join(", ");
    const usual =
      [...all].length > CLASS_NAME_LENGTH
        ? `${cut(own[0], CLASS_NAME_LENGTH - 4)} +${own.length - 1}`
        : all;
    return { number, name: name.trim() || usual, deck, classes: own };
  });
}
