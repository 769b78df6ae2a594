// The buttons that change the language.

import { language } from "../lang/i18n.ts";
import { LANGUAGES } from "../lang/languages.ts";
import { setLanguage } from "../state/store.ts";
/** In plain sight, for somebody who cannot read the page as it is. */
export const otherLanguages = () => (
  <div class="row centred">
    {Object.entries(LANGUAGES).map(
      ([code, { name }]) =>
        code !== language() && (
          <button class="quiet" lang={code} onClick={() => setLanguage(code)}>
            {name}
          </button>
        ),
    )}
  </div>
);
