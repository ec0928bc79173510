// The aliases in the configuration of Vite, webpack and their kin. That is a program, so only what it spells out is read.

/** By pattern, as in `paths` of a `tsconfig.json`. */
export type Aliases = Readonly<Record<string, readonly string[]>>;

export const BUNDLER_CONFIG: RegExp =
  /^(?:(?:vite|vitest|electron\.vite|svelte|astro|nuxt|vue|next|craco|rollup|rspack|rsbuild)\.config|webpack(?:\.[\w.-]+)?)\.[cm]?[jt]s$/;

/** What a framework sets up unasked, by its configuration file or its package. */
const USUAL: readonly (readonly [sign: RegExp, aliases: Aliases])[] = [
  [/^svelte\.config|^@sveltejs\/kit$/, { $lib: ["src/lib"] }],
  [/^nuxt\.config/, { "~": ["app", ".", "src"], "@": ["app", ".", "src"], "~~": ["."], "@@": ["."] }],
  [/^vue\.config|^@vue\/cli-service$/, { "@": ["src"] }],
];
const STRING = /"([^"\n]*)"|'([^'\n]*)'|`([^`]*)`/g;
const COMMENT_OR_STRING = /("[^"\n]*"|'[^'\n]*'|`[^`]*`)|\/\/.*|\/\*[\s\S]*?\*\//g;
/** An expression, up to the comma or bracket that ends it. */
const VALUE = String.raw`((?:[^,(){}\[\]\x60]|\x60[^\x60]*\x60|\((?:[^()]|\([^()]*\))*\)){1,300})`;
const KEY = String.raw`["']?([\w@~#$*/.-]{1,80})["']?`;
const FOUND_AND_REPLACED = new RegExp(String.raw`find:\s*${KEY},\s*replacement:${VALUE}`, "g");
const PAIR = new RegExp(String.raw`[{,]\s*${KEY}\s*:${VALUE}`, "g");
const CHAINED = new RegExp(String.raw`\.set\(\s*${KEY},${VALUE}`, "g");
const MAX_BLOCK_LENGTH = 5000;

export function usualAliases(signs: readonly string[]): Aliases {
  const rows = USUAL.filter(([sign]) => signs.some((name) => sign.test(name)));
  return patterns(rows.flatMap(([, aliases]) => Object.entries(aliases)));
}

export function aliasesIn(configuration: string): Aliases {
  const text = configuration.replace(COMMENT_OR_STRING, "$1");
  const pairs = [...text.matchAll(/\balias(?:es)?\b["']?\s*(?:[:=]\s*[{[]|(?=\.set\())/g)].flatMap(
    ({ 0: start, index }) => {
      const block = blockAt(text, index + start.length - 1);
      const pattern = start.endsWith("[") ? FOUND_AND_REPLACED : start.endsWith("{") ? PAIR : CHAINED;
      return Array.from(block.matchAll(pattern), ([, key, value]) => [key!, targetsOf(value!, text)] as const);
    },
  );
  return patterns(pairs);
}

/** Up to the bracket that closes the one at an offset, or else that around it. */
function blockAt(text: string, start: number): string {
  const rest = text.slice(start, start + MAX_BLOCK_LENGTH);
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[{}[\]]/g)) {
    depth += /[{[]/.test(bracket) ? 1 : -1;
    if (depth <= 0) return rest.slice(0, index);
  }
  return rest;
}

/** The strings in `path.resolve(__dirname, "src", "lib")` make the path, with those of the constants that it names. */
function targetsOf(value: string, text: string): string[] {
  const expanded = value.replace(/"[^"\n]*"|'[^'\n]*'|(?<![\w.$])[a-z]\w*(?![\w.(])/gi, (name) =>
    /^\w/.test(name)
      ? (new RegExp(String.raw`\b(?:const|let|var) ${name} = (?!.*=>)(.*)`).exec(text)?.[1] ?? name)
      : name,
  );
  const parts = stringsIn(expanded);
  return parts.length > 0 || value.includes("__dirname") ? [["."].concat(parts).join("/")] : [];
}

function stringsIn(text: string): string[] {
  return [...text.matchAll(STRING)].flatMap(([, double, single, template]) =>
    template === undefined
      ? (double ?? single!)
      : template.split(/\$\{|\}/).flatMap((part, at) => (at % 2 === 0 ? part : stringsIn(part))),
  );
}

/** An alias stands for itself and for what is below it, unless it ends in webpack's `$`. */
function patterns(pairs: readonly (readonly [string, readonly string[]])[]): Aliases {
  return Object.fromEntries(
    pairs.flatMap(([written, targets]) => {
      const key = written.replace(/\/\*?$|(?<=.)\$$/, "");
      const folders = targets.map((target) => target.replace(/\/\*$/, ""));
      const below = [`${key}/*`, folders.map((folder) => `${folder}/*`)];
      return /.\$$/.test(written) ? [[key, folders]] : [[key, folders], below];
    }),
  );
}
