// Puts the first screen's styles into the page. They then travel while the link would be idle.

import type { Plugin } from "vite";

const LINK = /<link rel="stylesheet"[^>]* href="\.\/([^"]+)">/;

export const firstStyles = (): Plugin => ({
  name: "race24-first-styles",
  transformIndexHtml: {
    order: "post",
    handler: (page, { bundle }) =>
      page.replace(LINK, (link, name) => {
        const sheet = bundle?.[name];
        if (sheet?.type !== "asset") return link;
        // The sheet's addresses lead from its own folder, and must now lead from the page.
        const folder = name.slice(0, name.lastIndexOf("/"));
        return `<style>${String(sheet.source).replaceAll("url(./", `url(./${folder}/`)}</style>`;
      }),
  },
});
