// A forgiving scan of HTML and its dialects, for the places where code may stand.

/** A part of the file's text. */
export interface Slice {
  readonly text: string;
  readonly at: number;
}

export interface Attribute {
  /** Empty for `{...spread}`. */
  readonly name: Slice;
  readonly value: Slice | undefined;
  /** What its value has in braces. */
  readonly expressions: readonly Slice[];
}

export interface Tag {
  readonly is: "tag";
  readonly name: Slice;
  readonly attributes: readonly Attribute[];
  readonly isEmpty: boolean;
  /** The text of a `script` or `style`. */
  readonly body?: Slice;
}

export type Token = Tag | { readonly is: "end"; readonly name: string } | { readonly is: "code"; readonly code: Slice };

/** How a dialect marks an expression: `{{ a }}` in text, or `{a}` in text and attributes. */
export type Braces = "none" | "double" | "single";

const MAX_EXPRESSION_LENGTH = 50_000;
/** Each brace that nothing closes costs a scan of that length. */
const MAX_UNCLOSED = 20;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Strings and comments. An apostrophe after a letter is prose, as in JSX. */
const BRACE_OR_HIDING =
  /[{}]|"(?:[^"\\\n]|\\.){0,999}"|(?<!\w)'(?:[^'\\\n]|\\.){0,999}'|`(?:[^`\\]|\\.){0,4999}`|\/\*[\s\S]{0,4999}?\*\/|(?<=\s)\/\/ .*/g;

export function scanMarkup(text: string, braces: Braces, from: number = 0): Token[] {
  return new Scanner(text, braces, from).scan();
}

export function attributeOf({ attributes }: Tag, name: string): Slice | undefined {
  return attributes.find((attribute) => attribute.name.text.toLowerCase() === name)?.value;
}

class Scanner {
  private readonly text: string;
  private readonly braces: Braces;
  private at: number;
  private unclosed = 0;

  constructor(text: string, braces: Braces, from: number) {
    this.text = text;
    this.braces = braces;
    this.at = from;
  }

  scan(): Token[] {
    const tokens: Token[] = [];
    const opener = this.braces === "none" ? /<(?:!--|\/?(?=[a-z]))/gi : /<(?:!--|\/?(?=[a-z]))|\{/gi;
    for (let found = this.take(opener); found; found = this.take(opener)) {
      if (found.text === "<!--") this.skipTo(/-->/g);
      else if (found.text === "<") tokens.push(this.tag());
      else if (found.text === "</") tokens.push({ is: "end", name: this.take(/[^\s/>]*/y)!.text });
      else {
        const code = this.braces === "single" ? this.expression() : this.moustache();
        if (code) tokens.push({ is: "code", code });
      }
    }
    return tokens;
  }

  private take(pattern: RegExp): Slice | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match ? { text: match[0], at: match.index } : undefined;
  }

  /** The text up to a pattern, or else to the end. */
  private skipTo(pattern: RegExp): Slice {
    const { at } = this;
    const end = this.take(pattern)?.at;
    if (end === undefined) this.at = this.text.length;
    return { text: this.text.slice(at, end), at };
  }

  private tag(): Tag {
    const name = this.take(/[^\s/<>{]*/y)!;
    const attributes: Attribute[] = [];
    // A tag that is still being typed ends where the next begins.
    while (this.take(/(?:\s|\/(?!>))*/y) && this.at < this.text.length && !/[<>/]/.test(this.text[this.at]!))
      attributes.push(this.attribute());
    const isEmpty = this.take(/\/?>/y)?.text === "/>" || VOID.test(name.text);
    const tag: Tag = { is: "tag", name, attributes, isEmpty };
    if (isEmpty || !/^(?:script|style|SCRIPT|STYLE)$/.test(name.text)) return tag;
    return { ...tag, isEmpty: true, body: this.skipTo(new RegExp(`</${name.text}\\b`, "gi")) };
  }

  private attribute(): Attribute {
    const hasBraces = this.braces === "single";
    const isBare = hasBraces && this.text[this.at] === "{";
    const name = this.take(isBare ? /(?:)/y : /.[^\s=/<>]*/sy)!;
    const expressions: Slice[] = [];
    if (!isBare && !this.take(/\s*=\s*/y)) return { name, value: undefined, expressions };
    const quote = this.take(/["']?/y)!.text;
    const plain = new RegExp(`[^${quote || "\\s>"}${hasBraces ? "{" : ""}]*`, "y");
    const { at } = this;
    while (this.take(plain) && this.take(/\{/y)) {
      const expression = this.expression();
      if (expression) expressions.push(expression);
      if (!quote) break;
    }
    const value = { text: this.text.slice(at, this.at), at };
    this.at += quote.length;
    return { name, value, expressions };
  }

  private moustache(): Slice | undefined {
    if (this.text[this.at] !== "{") return undefined;
    this.at++;
    return this.expression();
  }

  /** From after a brace to the one that closes it. */
  private expression(): Slice | undefined {
    if (this.unclosed > MAX_UNCLOSED) return undefined;
    const { at } = this;
    const rest = this.text.slice(at, at + MAX_EXPRESSION_LENGTH);
    let depth = 1;
    for (const { 0: found, index } of rest.matchAll(BRACE_OR_HIDING)) {
      depth += found === "{" ? 1 : found === "}" ? -1 : 0;
      if (depth > 0) continue;
      this.at += index + 1;
      return { text: rest.slice(0, index), at };
    }
    this.unclosed++;
    return undefined;
  }
}
