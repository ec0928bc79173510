// Files without a grammar. All are the language `text`; they differ in what the generic scorer takes for a comment.
import type { Language, Lexicon } from "../language.ts";

export const COMMON_LEXICON: Lexicon = {
  lineComments: ["//", "# ", "#!", "-- "],
  blockComments: [
    ["/*", "*/"],
    ["<!--", "-->"],
  ],
  quotes: ['"', "'"],
  longStrings: [['"""', '"""']],
  heredocs: true,
};

export const MARKDOWN: Language = {
  id: "text",
  extensions: [".md", ".markdown", ".mdx"],
  aliases: ["markdown"],
  headings: true,
};
