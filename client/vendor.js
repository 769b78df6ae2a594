// What `npm run vendor` bundles into static/vendor/preact.js: one file, so that it is one request.
import htm from "htm";
import { h } from "preact";

export { render } from "preact";
export { useEffect, useRef, useState } from "preact/hooks";
export const html = htm.bind(h);
