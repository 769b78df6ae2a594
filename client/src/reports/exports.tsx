// A report as a file.

import { language } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { request } from "../net/http.ts";
import type { Refusal } from "../net/types.ts";
import type { Room } from "../room/types.ts";
import { toast } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";

const FORMATS = { xlsx: "Excel", csv: "CSV" };

/** The page's words, with the region whose separator and decimal mark this computer's Excel expects. */
function spreadsheetLocale() {
  const { region } = new Intl.Locale(navigator.language).maximize();
  return region ? `${language()}-${region}` : language();
}

/** The token goes in a header, so the file cannot be a plain link. */
export async function download({ code, token }: Room, path: string, name: string) {
  try {
    const response = await request(`api/rooms/${code}/${path}`, token);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (refusal) {
    toast(explain(refusal as Refusal));
  }
}

/** @param subject For the file's name. */
export function exportButtons(
  room: Room,
  route: string,
  subject: string,
  query: URLSearchParams = new URLSearchParams(),
) {
  const search = new URLSearchParams([...query, ["language", spreadsheetLocale()]]);
  const name = `race24-${room.settings.title ?? room.code}-${subject}`;
  return Object.entries(FORMATS).map(([format, label]) => {
    const save = () => download(room, `${route}.${format}?${search}`, `${name}.${format}`);
    return (
      <button onClick={save}>
        {icon("download")}
        {label}
      </button>
    );
  });
}
