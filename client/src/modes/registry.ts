// Every mode but solo play, which can be the first screen. These come with the room's screens.

import type { ModeHooks } from "../room/mode.ts";
import computer from "./computer.tsx";
import everyone from "./everyone.ts";
import first from "./first.ts";
import knockout from "./knockout.tsx";
import solo_sprint from "./solo_sprint.tsx";
import sprint from "./sprint.ts";
import tables from "./tables.tsx";
import wall from "./wall.tsx";

export const MODES: Record<string, ModeHooks> = {
  computer,
  everyone,
  first,
  knockout,
  solo_sprint,
  sprint,
  tables,
  wall,
};
