// The kinds of file that hold code among other text.
import type { Lines } from "../../../protocol/lines.ts";
import type { Language } from "../language.ts";
import { LANGUAGES, TEXT } from "../languages/table.ts";
import type { Code } from "./code.ts";
import { embedAstro, embedHtml, embedSvelte, embedVue } from "./components.ts";
import { embedNotebook } from "./notebook.ts";
import { embedTemplate } from "./templates.ts";

export const HOSTS: readonly Language[] = [
  { id: "vue", extensions: [".vue"], host: { embed: embedVue, around: "component" } },
  { id: "svelte", extensions: [".svelte"], host: { embed: embedSvelte, around: "component" } },
  { id: "astro", extensions: [".astro"], host: { embed: embedAstro, around: "component" } },
  { id: "html", extensions: [".html", ".htm"], host: { embed: embedHtml, around: "markup" } },
  {
    id: "erb",
    extensions: [".erb", ".rhtml"],
    aliases: ["eruby"],
    host: { embed: (text) => embedTemplate("ruby", text), around: "markup" },
  },
  { id: "ejs", extensions: [".ejs"], host: { embed: (text) => embedTemplate("javascript", text), around: "markup" } },
  { id: "jupyter", extensions: [".ipynb"], host: { embed: embedNotebook, around: "data" } },
];

export interface Embedded {
  readonly code: Code;
  readonly language: Language;
  readonly lines: Lines;
}

/** The facts and the summary of one text need the same code. */
const known = new WeakMap<Lines, { readonly host: Language; readonly embedded: Embedded }>();

/** The code in a text, if its language is a host. */
export function embeddedIn(host: Language, lines: Lines): Embedded | undefined {
  if (!host.host) return undefined;
  if (known.get(lines)?.host !== host) {
    const text = lines.join("\n");
    const code = host.host.embed(text);
    // The end of the code is the end of the file.
    code.join("\n").add("", text.length);
    const language = LANGUAGES.find(({ id, aliases }) => id === code.language || aliases?.includes(code.language));
    known.set(lines, { host, embedded: { code, language: language ?? TEXT, lines: code.text.split("\n") } });
  }
  return known.get(lines)!.embedded;
}
