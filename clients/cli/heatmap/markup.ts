import { printable } from "../terminal.ts";

/** HTML that is safe as it stands. Only `html` and `trusted` make it, so text from a file cannot become markup. */
export class Markup {
  private constructor(readonly text: string) {}

  /** For the page's own style sheet and script. */
  static trusted(text: string): Markup {
    return new Markup(text);
  }
}

type Content = Markup | string | number | readonly Content[];

/** A template whose values are escaped. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return Markup.trusted(strings.reduce((all, next, index) => all + rendered(values[index - 1]!) + next));
}

function rendered(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content.map(rendered).join("");
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
