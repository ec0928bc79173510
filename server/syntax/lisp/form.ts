/** One s-expression. Comments and forms that the reader discards, metadata among them, are not in the tree. */
export interface Form {
  /** `atom` is a symbol, keyword, number or character. Brackets that a dialect treats as parentheses make a `list`. */
  readonly type: "atom" | "string" | "list" | "vector" | "map";
  /** An atom as written, or the first line of a string without its quotes. Empty for the rest. */
  readonly text: string;
  /** The reader macros in front, as written: `'`, `#'`, `,@`, `#?`, or the `#` of `#(…)`. */
  readonly prefix: string;
  readonly children: readonly Form[];
  /** Where the form starts, after its prefix. */
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** The symbol that a list starts with, or else the empty string. */
export function headOf(form: Form | undefined): string {
  const first = form?.type === "list" ? form.children[0] : undefined;
  return first?.type === "atom" && first.prefix === "" ? first.text : "";
}

/** Data or a template rather than code that runs here. */
export function isQuoted(form: Form): boolean {
  return form.type !== "atom" && form.prefix === "#'" ? headOf(form) !== "lambda" : /`|(?<!#)'/.test(form.prefix);
}

const BRACKETS: Readonly<Record<string, string>> = { list: "()", vector: "[]", map: "{}" };

/** The form on one line. It may stop anywhere after `room` characters. */
function printForm(form: Form, room: number): string {
  if (form.type === "atom") return form.prefix + form.text;
  if (form.type === "string") return `${form.prefix}"${form.text}"`;
  const [open, close] = BRACKETS[form.type]!;
  return form.prefix + open + printForms(form.children, room - 1) + close;
}

export function printForms(forms: readonly Form[], room: number): string {
  let text = "";
  for (const form of forms) {
    if (text.length > room) break;
    text += (text ? " " : "") + printForm(form, room - text.length);
  }
  return text;
}
