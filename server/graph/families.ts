/** Languages whose files can use each other's symbols. Every other language is a family of its own. */
const FAMILIES: Readonly<Record<string, string>> = {
  typescript: "javascript",
  tsx: "javascript",
  kotlin: "java",
  scala: "java",
  cpp: "c",
};

export function familyOf(language: string): string {
  return FAMILIES[language] ?? language;
}
