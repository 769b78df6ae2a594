// How the page is built, served while it is edited, and tested.

/// <reference types="vitest/config" />
import { defineConfig } from "vite";
import { boot } from "./plugins/boot.ts";
import { firstStyles } from "./plugins/first-styles.ts";
import { firstPhrases } from "./plugins/languages.ts";

/** The oldest browsers that the manual names, and the JavaScript that all of them have. */
const OLDEST = ["safari15", "ios15", "chrome90"];
const JAVASCRIPT = "es2021";

/** Where `make dev` has the game's own server. */
const GAME = `http://127.0.0.1:${process.env.RACE24_PORT ?? 2424}`;

export default defineConfig({
  // A proxy may serve the game under any path.
  base: "./",
  plugins: [boot(JAVASCRIPT), firstPhrases(), firstStyles()],
  build: {
    outDir: "race24_client/page",
    assetsDir: "static/hashed",
    target: JAVASCRIPT,
    cssTarget: OLDEST,
    modulePreload: { polyfill: false },
    // A `<use>` cannot point into a data address.
    assetsInlineLimit: 0,
    license: { fileName: "static/licences.txt" },
    reportCompressedSize: false,
  },
  test: { environment: "happy-dom", setupFiles: "tests/setup.ts" },
  server: { proxy: { "/api": GAME, "/ws": { target: GAME, ws: true } } },
});
