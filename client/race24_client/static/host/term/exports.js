// A report as a file.

import { explain, language } from "../../lang/i18n.js";
import { request } from "../../net/http.js";
import { toast } from "../../ui/feedback.js";
import { icon } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";

const FORMATS = { xlsx: "Excel", csv: "CSV" };

/** The page's words, with the region whose separator and decimal mark this computer's Excel expects. */
function spreadsheetLocale() {
  const { region } = new Intl.Locale(navigator.language).maximize();
  return region ? `${language}-${region}` : language;
}

/** The token goes in a header, so the file cannot be a plain link.
 * @param {Room} room @param {string} path @param {string} name */
export async function download({ code, token }, path, name) {
  try {
    const response = await request(`api/rooms/${code}/${path}`, token);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (refusal) {
    toast(explain(/** @type {Refusal} */ (refusal)));
  }
}

/**
 * @param {Room} room @param {string} route @param {string} subject For the file's name.
 * @param {URLSearchParams} [query]
 */
export function exportButtons(room, route, subject, query = new URLSearchParams()) {
  const search = new URLSearchParams([...query, ["language", spreadsheetLocale()]]);
  const name = `race24-${room.settings.title ?? room.code}-${subject}`;
  return Object.entries(FORMATS).map(([format, label]) => {
    const save = () => download(room, `${route}.${format}?${search}`, `${name}.${format}`);
    return html`<button onClick=${save}>${icon("download")}${label}</button>`;
  });
}
