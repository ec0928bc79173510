// Vue, Svelte, Astro and HTML: their scripts, and then what their markup uses.
import { Code } from "./code.ts";
import { type Attribute, attributeOf, type Slice, scanMarkup, type Tag, type Token } from "./markup.ts";
import { groupsOf, pascalCase, Statements } from "./statements.ts";

const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:(?:java|type|ecma)script|babel|jsx))?$/i;
/** What a server's template engine fills in before a browser sees the script. */
const SERVER_TAG = /\{%.{0,300}?%\}|\{#.{0,300}?#\}|\{\{.{0,300}?\}\}\}?|<%.{0,300}?%>|<\?.{0,300}?\?>/g;
const SERVER_STATEMENT = /^(?:\{[%#]|<%[^=]|\{\{-? ?(?:[#/]|(?:if|else|end|range|with)\b))/;
/** Elements that are never closed would otherwise make each end tag a long search. */
const MAX_OPEN_ELEMENTS = 200;

function scriptsIn(tokens: readonly Token[]): Tag[] {
  return tokens
    .filter((token) => token.is === "tag")
    .filter((tag) => /^script$/i.test(tag.name.text) && SCRIPT_TYPE.test(attributeOf(tag, "type")?.text ?? ""));
}

function languageOf(scripts: readonly Tag[]): string {
  const written = scripts.map((script) => attributeOf(script, "lang")?.text ?? "");
  if (written.includes("tsx")) return "tsx";
  return written.includes("ts") || written.includes("typescript") ? "typescript" : "javascript";
}

function addScripts(code: Code, scripts: readonly Tag[], mask = (text: string): string => text): Statements {
  for (const { body } of scripts) if (body) code.add(mask(body.text), body.at).join("\n;\n");
  const out = new Statements(code);
  for (const source of scripts.map((script) => attributeOf(script, "src"))) {
    if (source && /^\.\.?\/[\w./-]+$/.test(source.text)) out.write('import "§";', source);
  }
  return out;
}

function withoutServerTags(text: string): string {
  return text.replace(SERVER_TAG, (tag) => (SERVER_STATEMENT.test(tag) ? "" : "0").padEnd(tag.length));
}

export function embedHtml(text: string): Code {
  const code = new Code("javascript");
  if (!/<script|\son[a-z]+=/i.test(text)) return code;
  const tokens = scanMarkup(text, "none");
  const out = addScripts(code, scriptsIn(tokens), withoutServerTags);
  for (const { name, value } of tokens.flatMap((token) => (token.is === "tag" ? token.attributes : []))) {
    if (value && /^on[a-z]+$/i.test(name.text)) out.write("{§};", { ...value, text: withoutServerTags(value.text) });
  }
  return code;
}

export function embedVue(text: string): Code {
  const tokens = scanMarkup(text, "double");
  const scripts = scriptsIn(tokens);
  const code = new Code(languageOf(scripts));
  const out = addScripts(code, scripts);
  const open: { name: string; depth: number }[] = [];
  for (const token of tokens) {
    if (token.is === "code") out.value(token.code);
    else if (token.is === "end") {
      const at = open.findLastIndex(({ name }) => name === token.name);
      if (at >= 0) out.closeTo(open.splice(at)[0]!.depth);
    } else {
      const { depth } = out;
      vueTag(out, token);
      if (token.isEmpty || open.length >= MAX_OPEN_ELEMENTS) out.closeTo(depth);
      else open.push({ name: token.name.text, depth });
    }
  }
  out.closeTo(0);
  return code;
}

function vueTag(out: Statements, tag: Tag): void {
  const loop = attributeOf(tag, "v-for");
  if (loop) {
    const [inBrackets, bare, collection] = groupsOf(loop, /^\s*(?:\((.{0,300}?)\)|(.{0,300}?))\s(?:in|of)\s(.*)$/ds);
    out.loop(inBrackets ?? bare, collection);
  }
  out.tag(tag.name);
  const isSlot = ({ name }: Attribute): boolean => /^(?:#|v-slot|slot-scope$)/.test(name.text);
  for (const { name, value } of tag.attributes.filter((attribute) => !isSlot(attribute))) {
    const [, directive] = /^v-([\w-]+)/.exec(name.text) ?? [];
    if (name.text.startsWith("@") || directive === "on") out.handler(value);
    else if (directive === "model") out.write("§ = null;", value);
    else if (name.text.startsWith(":")) out.value(value ?? vueShorthand(name));
    else if (directive && directive !== "for") out.value(value);
    if (directive && !/^(?:if|else|else-if|for|on|bind|model|show|text|html|once|memo|pre|cloak)$/.test(directive))
      out.value({ text: `v${pascalCase(directive)}`, at: name.at });
  }
  const slot = tag.attributes.find(isSlot)?.value;
  if (slot) out.block(slot);
}

/** `:user-id` alone means `:user-id="userId"`. */
function vueShorthand({ text, at }: Slice): Slice {
  return { text: text.slice(1).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), at };
}

export function embedSvelte(text: string): Code {
  const tokens = scanMarkup(text, "single");
  const scripts = scriptsIn(tokens);
  return addBraced(new Code(languageOf(scripts)), scripts, tokens);
}

export function embedAstro(text: string): Code {
  const code = new Code("tsx");
  const [front] = groupsOf({ text, at: 0 }, /^\s*---[ \t]*\n([\s\S]*?)(?<=\n)---/d);
  if (front) code.add(front.text, front.at).join("\n;\n");
  const tokens = scanMarkup(text, "single", front ? front.at + front.text.length : 0);
  return addBraced(code, scriptsIn(tokens), tokens);
}

function addBraced(code: Code, scripts: readonly Tag[], tokens: readonly Token[]): Code {
  const out = addScripts(code, scripts);
  for (const token of tokens) {
    if (token.is === "code") svelteBlock(out, token.code);
    if (token.is !== "tag") continue;
    out.tag(token.name);
    for (const { name, value, expressions } of token.attributes) {
      const [directive, named] = groupsOf(name, /^(use|transition|in|out|animate|bind|class):([\w$.]+)(?:\||$)/d);
      if (directive && !/bind|class/.test(directive.text)) out.handler(named);
      else if (!value) out.value(named);
      for (const expression of expressions) {
        if (/^on(?::|[a-z]+$)/.test(name.text)) out.handler(expression);
        else svelteBlock(out, expression);
      }
    }
  }
  out.closeTo(0);
  return code;
}

/** `{#each …}` and its kin, or else a plain expression. */
function svelteBlock(out: Statements, code: Slice): void {
  const [word, rest] = groupsOf(code, /^\s*([#:/@][a-z]+)(?: if\b)?(.*)$/ds);
  if (!word || !rest) out.value(code);
  else if (word.text.startsWith("/")) out.closeTo(out.depth - 1);
  else if (word.text === "@const") out.write("const §;", rest);
  else if (word.text === "#snippet") out.block(groupsOf(rest, /^[^(]*\((.*)\)/ds)[0]);
  else if (word.text === ":then" || word.text === ":catch") {
    out.closeTo(out.depth - 1);
    out.block(rest);
  } else if (word.text === "#each") {
    const [collection, names, key] = groupsOf(rest, /^(.*)\sas\s([^(]*)(\(.*)?$/ds);
    out.loop(names, collection);
    out.value(collection ? key : rest);
  } else {
    const [promise, result] = word.text === "#await" ? groupsOf(rest, /^(.*)\s(?:then|catch)\b(.*)$/ds) : [];
    out.value(promise ?? rest);
    if (word.text.startsWith("#")) out.block(result);
  }
}
