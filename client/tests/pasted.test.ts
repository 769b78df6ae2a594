import assert from "node:assert/strict";
import { test } from "vitest";
import { addressIn } from "../src/door/pasted.ts";

const TOKEN = "aB3-_xYz0123456789abcde-";
const SITE = "https://old-name.trycloudflare.com/games/24/";
const HOST = `#BCDFGH/host/${TOKEN}`;
const CARD = "#BCDFGH/card/JKMNPQRS";
const CHALLENGE = "#/hand/4-6-7-8,3-3-8-8?times=900-x&from=Ana+%26+Bo&ops=%2B-*%2F%5E%25";

test.for([
  ["bcd-fgh", "#BCDFGH"],
  ["ｂｃｄ　ｆｇｈ", "#BCDFGH"],
  ["B C D F G H", "#BCDFGH"],
  ["\u200eBCD–FGH.", "#BCDFGH"],
  [`${SITE}#BCDFGH`, "#BCDFGH"],
  ["https://www.example.org/#BCDFGH/typo", "#BCDFGH"],
  ["Ms Okafor says: the code is BCD FGH, hurry!", "#BCDFGH"],
  ["房间码是BCDFGH，快来", "#BCDFGH"],
  [`race24 · 3 Jan 🟩🟩 2/5 · 40 s ${SITE}#BCDFGH`, "#BCDFGH"],
  [`${SITE}${HOST}`, HOST],
  [`Here it is (<${SITE}${HOST}>).`, HOST],
  [`${SITE}#bcdfgh/HOST/aB3-_xYz0 123456789abcde- thanks`, HOST],
  [`https://filter.example/?url=${encodeURIComponent(SITE + HOST)}&data=05`, HOST],
  [`race24 5A BCDFGH Keep it private. http://localhost:2424/${HOST}${SITE}${HOST}`, HOST],
  [`<a href="${SITE}${HOST}">${SITE}${HOST}</a>`, HOST],
  [`#/BCDFGH/host/${TOKEN}`, HOST],
  [`${SITE}#BCDFGH/seat/${TOKEN}`, `#BCDFGH/seat/${TOKEN}`],
  [`${SITE}#BCDFGH/projector/${TOKEN}`, `#BCDFGH/projector/${TOKEN}`],
  [`${SITE}#BCDFGH/watch.`, "#BCDFGH/watch"],
  [`${SITE}${CARD}`, CARD],
  ["bcdfghjkmnpqrs", CARD],
  ["BCD FGH  JKMN-PQRS", CARD],
  ["JKMN PQRS BCD FGH", CARD],
  ["Ana López 5A Scan, or go to 10.0.0.2:2424 Room code BCDFGH Card code JKMNPQRS", CARD],
  ["jkmn pqrs", "#/card/JKMNPQRS"],
  ["ＪＫＭＮ－ＰＱＲＳ", "#/card/JKMNPQRS"],
  ["JKM NPQ RS", "#/card/JKMNPQRS"],
  [`I solved 1 of 2. Beat my times? ${SITE}${CHALLENGE}.`, CHALLENGE],
  [`快来${SITE}#/hand/4-6-7-8，试试`, "#/hand/4-6-7-8"],
  [`http://localhost:2424/#/own/${TOKEN}`, `#/own/${TOKEN}`],
  ["JKM NPQ R", null],
  ["ABCDEF", null],
  [TOKEN, null],
  ["https://www.example.org/", null],
  ["javascript:alert(1)", null],
  ["100%", null],
])("%s gives its address", ([text, address]) => {
  assert.equal(addressIn(text ?? ""), address);
});

test("no part of a bare token is taken for a room's code", () => {
  assert.equal(addressIn("xKdPqr-9aZ_0eLm4Tu7oWv1i"), null);
});
