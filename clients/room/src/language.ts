export type Language = "en" | "zh";

const TAGS: Record<Language, string> = { en: "en", zh: "zh-CN" };

export function languageTag(language: Language): string {
  return TAGS[language];
}

/** The words for the writer's language, which the page takes on before it draws anything. */
export function phrase(english: string, chinese: string): string {
  return document.documentElement.lang.startsWith("zh") ? chinese : english;
}

export function wordCount(words: number): string {
  const figure = words.toLocaleString(document.documentElement.lang);
  return phrase(`${figure} ${words === 1 ? "word" : "words"}`, `${figure} 字`);
}

export function dateAndTime(iso: string): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(iso).toLocaleString(document.documentElement.lang, style);
}
