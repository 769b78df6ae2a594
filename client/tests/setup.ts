// Every test has a page to draw on, in English.

import { loadAllPhrases } from "../src/lang/i18n.ts";

await loadAllPhrases();
