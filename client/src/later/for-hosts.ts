// All that only hosts and projectors need, with the solver and the worksheet.

import "./for-players.ts";

export { Championship } from "../classroom/championship-screen.tsx";
export { OpenClass } from "../classroom/open-screen.tsx";
export { Reopen } from "../classroom/reopen-screen.tsx";
export { CardsPage } from "../classroom/term/cards.tsx";
export { Homework } from "../classroom/term/homework.tsx";
export { ProgressPage } from "../classroom/term/progress.tsx";
export { Worksheet } from "../classroom/worksheet-screen.tsx";
export { HostBar } from "../console/host-bar.tsx";
export { Players } from "../console/players.tsx";
export { Console } from "../console/screen.tsx";
export { Traces } from "../console/traces.tsx";
export { Reports } from "../reports/screen.tsx";
export { Create } from "../setup/create-screen.tsx";
export { GamePicker } from "../setup/game-picker.tsx";
export { SettingsScreen } from "../setup/settings-screen.tsx";
export { SolverScreen } from "../tools/solver-screen.tsx";
export { Projector } from "../wall/screen.tsx";
