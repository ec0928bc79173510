const HEADER: RegExp = /^(?:.{0,300}(?:\r\n|\r|\n|$)){1,12}/;
const GENERATED_MARK: RegExp = /@generated|do not (edit|modify)|auto-?generated|(code|file) (is |was )?generated/i;
/** People do not write lines that are this long on average. */
const MINIFIED_LINE_LENGTH: number = 300;

/** Whether a program wrote the text, by a mark near its top or by the length of its lines. */
export function looksGenerated(text: string): boolean {
  const breaks = /\r\n|\r|\n/g;
  let lines = 1;
  while (lines * MINIFIED_LINE_LENGTH < text.length && breaks.test(text)) lines++;
  return lines * MINIFIED_LINE_LENGTH < text.length || GENERATED_MARK.test(HEADER.exec(text)?.[0] ?? "");
}
