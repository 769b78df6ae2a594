// The page's icons.

import { reused } from "./redraw.ts";

const ICONS = {
  add: "M12 5v14M5 12h14",
  back: "M19 12H5m6-6-6 6 6 6",
  check: "m5 13 4.5 4.5L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "m6 6 12 12M18 6 6 18",
  down: "m6 9 6 6 6-6",
  drop: "M5 8V4h3m3 0h2m3 0h3v4m0 3v2m0 3v4h-3m-3 0h-2m-3 0H5v-4m0-3v-2",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  exit: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  flame: "M11 3c5 3 7.5 7 7.5 11.5a6.5 6.5 0 0 1-13 0q0-3 2.5-5.5l2 3q2-4 1-9",
  keys: "M3 6h18v12H3zm4 4h.01M12 10h.01M17 10h.01M8 14h8",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.3-1.8 2.8M12 19v.01",
  hint: "M9.5 20.5h5M9.5 17v-1.6a6 6 0 1 1 5 0V17z",
  menu: "M4 6h16M4 12h16M4 18h16",
  mute: "M4 9.5v5h3l5 4v-13l-5 4zm12 0 5 5m0-5-5 5",
  next: "M5 12h14m-6-6 6 6-6 6",
  pause: "M8.5 5v14m7-14v14",
  pencil: "m4 20 1-5L16 4l4 4L9 19z",
  play: "M7 4.5v15L19 12z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  restart: "M5.5 8A7.5 7.5 0 1 1 4.5 13M5 3.5v5h5",
  robot: "M5 8h14v11H5zm7 0V4.5M9.5 12v1.5m5-1.5v1.5M10 16.2h4M2 12v3m20-3v3",
  signal: "M5 19v-3m7 3v-7m7 7v-.01",
  skip: "M6 5.5v13l9-6.5zM19 5v14",
  sliders: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5.5v5m-6 3v5",
  sound: "M4 9.5v5h3l5 4v-13l-5 4zM15.5 9a4 4 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  swap: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
  timer: "M12 7a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 4v3l2 1.5M9.5 3.5h5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zm0 2H3.5q0 5 4 5M17 6h3.5q0 5-4 5M12 14v6m-4 0h8",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  warn: "M12 3.5 2.5 20h19zm0 6.5v4m0 3v.01",
};

export type IconName = keyof typeof ICONS;

export const icon = reused((name: IconName) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
));

export const iconButton = (name: IconName, label: string, onClick: () => void) => (
  <button class="round" aria-label={label} title={label} onClick={onClick}>
    {icon(name)}
  </button>
);

/** The picture on a tile: shapes to fill, and lines to draw. */
export const tilePicture = ([shapes, lines]: string[]) => (
  <svg class="tile-picture" viewBox="0 0 48 48" aria-hidden="true">
    <path d={shapes} />
    <path d={lines} />
  </svg>
);
