// Where a player chooses their character and its colour.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Numbered } from "../lang/phrases.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { ownSeat } from "../room/view.ts";
import { prefer, showPanel, state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { screenReaderText, type View } from "../ui/parts.tsx";
import { CHARACTERS, COLOURS, faceOf, portrait } from "../ui/people.tsx";
import "./face-picker.css";

function swatches(
  part: "character" | "colour",
  count: number,
  chosen: number,
  picture: (index: number) => View,
  onChange: (index: number) => void,
) {
  const swatch = (index: number) => (
    <label>
      <input type="radio" name={part} checked={index === chosen} onChange={() => onChange(index)} />
      <span class="swatch">
        {picture(index)}
        {index === chosen && icon("check")}
      </span>
      {screenReaderText(t(`${part}.${index}` as Numbered<typeof part>))}
    </label>
  );
  return (
    <fieldset class={`swatches ${part}s`}>
      <legend>{t(`face.${part}`)}</legend>
      {Array.from({ length: count }, (_, index) => swatch(index))}
    </fieldset>
  );
}

/** Each choice is kept at once, so that a match which starts loses none. */
function Picker({ room }: { room: Room }) {
  const seat = ownSeat(room);
  // It shows before the server has answered, and the next choice builds on it.
  const [wanted, setWanted] = useState<[number, number] | null>(null);
  const [character, colour] = wanted ?? faceOf(seat);
  const choose = async (face: [number, number]) => {
    setWanted(face);
    const kept = await command({ type: "choose_face", character: face[0], colour: face[1] });
    if (!kept) return setWanted(null);
    // A name from a class's list is not kept for the next room, and so neither is its face.
    if (seat.name === state.prefs.name.trim()) prefer({ face: { name: seat.name, look: face } });
  };
  const inColour = (each: number) => portrait({ ...seat, face: [each, colour] });
  const blot = (each: number) => <i class={`colour-${each}`} />;
  return (
    <section class="column face-picker">
      <h1>
        {inColour(character)}
        {t("face.title")}
      </h1>
      {swatches("character", CHARACTERS, character, inColour, (each) => choose([each, colour]))}
      {swatches("colour", COLOURS, colour, blot, (each) => choose([character, each]))}
      <button class="primary" onClick={() => showPanel(null)}>
        {t("face.done")}
      </button>
    </section>
  );
}

export function FacePicker() {
  const { room } = state;
  return room?.me ? <Picker key={room.you} room={room} /> : null;
}
