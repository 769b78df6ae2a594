// The page's languages. Each has a file of phrases beside this one, named after its key.

/** `tag` is for browsers and screen readers. */
export const LANGUAGES = {
  en: { name: "English", tag: "en" },
  es: { name: "Español", tag: "es" },
  zh: { name: "简体中文", tag: "zh-Hans" },
};

export type LanguageCode = keyof typeof LANGUAGES;
