// How the page is built, served while it is edited, and tested.

/// <reference types="vitest/config" />
import { defineConfig } from "vite";
import { boot } from "./plugins/boot.ts";
import { firstStyles } from "./plugins/first-styles.ts";
import { firstPhrases } from "./plugins/languages.ts";

/** The oldest browsers that the manual names. */
const OLDEST = ["safari15", "ios15", "chrome90"];

/** Where `make dev` has the game's own server. */
const GAME = `http://127.0.0.1:${process.env.RACE24_PORT ?? 2424}`;

export default defineConfig({
  // A proxy may serve the game under any path.
  base: "./",
  plugins: [boot(OLDEST), firstPhrases(), firstStyles()],
  build: {
    outDir: "race24_client/page",
    assetsDir: "static/hashed",
    target: OLDEST,
    // A `<use>` cannot point into a data address.
    assetsInlineLimit: 0,
    license: { fileName: "static/licences.txt" },
    reportCompressedSize: false,
  },
  test: { environment: "happy-dom", setupFiles: "tests/setup.ts" },
  server: { proxy: { "/api": GAME, "/ws": { target: GAME, ws: true } } },
});
