import assert from "node:assert/strict";
import { act } from "preact/test-utils";
import { test } from "vitest";
import { namedIn } from "../plugins/languages.ts";
import { guidedBoard, pickCard, raceBoard } from "../src/board/model.ts";
import { deviceStorage } from "../src/state/storage.ts";
import { dealtBoard, state, update } from "../src/state/store.ts";
import { draw } from "./drawing.ts";

test("a move draws the board again, and no screen that only knows its hand", () => {
  const drawn: string[] = [];
  const Screen = () => void drawn.push(`screen ${dealtBoard.value?.kind}`);
  const Picked = () => void drawn.push(`board ${state.board?.picked}`);
  const board = guidedBoard();
  update({ board });
  draw([<Screen />, <Picked />]);
  act(() => update({ board: pickCard(board, 2) }));
  assert.deepEqual(drawn, ["screen guided", "board null", "board 2"]);
  act(() => update({ board: raceBoard(1, board.cards, board.rules) }));
  assert.ok(drawn.includes("screen race"));
});

test("a screen follows what the browser keeps, also when another tab writes it", () => {
  const Kept = () => deviceStorage.get("note", "none");
  const root = draw(<Kept />);
  act(() => deviceStorage.set("note", "ours"));
  assert.equal(root.textContent, "ours");
  const theirs = { key: "race24.note", newValue: '"theirs"' };
  localStorage.setItem(theirs.key, theirs.newValue);
  act(() => void dispatchEvent(new StorageEvent("storage", theirs)));
  assert.equal(root.textContent, "theirs");
});

test("the first load gets the phrases that its code names, and no others", () => {
  const phrases = { back: 1, home: 2, "op.+": 3, "seat.ban": 4 };
  const source = ['t("back")', "t(`op.$", "{op}`)", "tabStorage.get(`seat.$", "{code}`)"].join("");
  assert.deepEqual(namedIn(source, phrases), { back: 1, "op.+": 3 });
});
