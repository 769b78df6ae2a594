// The choice of a language.

import { language, t } from "../lang/i18n.ts";
import { LANGUAGES } from "../lang/languages.ts";
import { setLanguage } from "../state/store.ts";
/** In plain sight, for somebody who cannot read the page as it is. */
export const otherLanguages = () => (
  <select
    class="languages"
    aria-label={t("prefs.language")}
    value={language()}
    onChange={(event) => setLanguage(event.currentTarget.value)}
  >
    {Object.entries(LANGUAGES).map(([code, { name }]) => (
      <option value={code} lang={code}>
        {name}
      </option>
    ))}
  </select>
);
