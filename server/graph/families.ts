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

/** Families in which an import sees only what a file exports. */
export const HAS_EXPORTS: ReadonlySet<string> = new Set(["javascript", "lua"]);
/** Families in which a variable may hold a class, and so stand where a type does. */
export const TYPES_ARE_VALUES: ReadonlySet<string> = new Set(["javascript", "python", "ruby", "lua"]);
/** Families in which a condition, such as `#[cfg]` or `try`, decides between definitions and imports of one name. */
export const HAS_VERSIONS: ReadonlySet<string> = new Set(["python", "rust"]);
/** Languages in which a field and a method may share a name. */
export const FIELDS_ARE_APART: ReadonlySet<string> = new Set(["java", "kotlin", "rust", "ruby", "php"]);
/** Languages in which functions of one name are told apart by their arguments. */
export const HAS_OVERLOADS: ReadonlySet<string> = new Set(["java", "kotlin", "scala", "cpp", "csharp", "swift"]);
