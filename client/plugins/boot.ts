// Puts `src/boot.ts` into the page, and marks the script without which the page cannot start.

import { readFile } from "node:fs/promises";
import { minify, type Plugin, type Rolldown, transformWithOxc } from "vite";
import { LANGUAGES } from "../src/lang/languages.ts";
import { FIRST, phrasesOf } from "./languages.ts";

/** What the script needs to know of each language. There is no bundle under `make dev`. */
async function languagesIn(bundle: Rolldown.OutputBundle = {}) {
  const entries = Object.entries(LANGUAGES).map(async ([code, { tag }]) => {
    const source = `src/lang/${code}.ts${FIRST}`;
    const built = Object.values(bundle).find(
      (file) => file.type === "chunk" && file.facadeModuleId?.endsWith(source),
    );
    const unloaded = (await phrasesOf(code))["load.retrying"];
    return [code, { tag, file: built?.fileName ?? source, unloaded }];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export const boot = (target: string): Plugin => ({
  name: "race24-boot",
  transformIndexHtml: {
    order: "post",
    async handler(page, { bundle }) {
      const source = await readFile(new URL("../src/boot.ts", import.meta.url), "utf8");
      const define = { LOADING: JSON.stringify(await languagesIn(bundle)) };
      const script = await transformWithOxc(source, "boot.ts", { target, define });
      const { code } = await minify("boot.js", `(() => {${script.code}})()`, {
        compress: { target },
      });
      return page
        .replace('<script type="module"', "$& data-needed")
        .replace("<!-- boot -->", () => `<script>${code}</script>`);
    },
  },
});
