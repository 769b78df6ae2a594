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
        return sheet?.type === "asset" ? `<style>${sheet.source}</style>` : link;
      }),
  },
});
