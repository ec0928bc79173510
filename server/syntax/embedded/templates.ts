// ERB and EJS, whose code stands between `<%` and `%>`.
import { Code } from "./code.ts";

export function embedTemplate(language: "ruby" | "javascript", text: string): Code {
  const code = new Code(language);
  const opener = /<%(%|#|==|[=_-]|)/g;
  for (let tag = opener.exec(text); tag; tag = opener.exec(text)) {
    if (tag[1] === "%") continue;
    const start = opener.lastIndex;
    const end = text.indexOf("%>", start);
    if (end < 0) break;
    opener.lastIndex = end;
    if (tag[1] === "#") continue;
    // What EJS prints is an expression, which must not run on into the next.
    const prints = language === "javascript" && /[=-]/.test(tag[1]!);
    const written = text.slice(start, end).replace(/(?<!\w)_$|(?<!-)-$/, "");
    code.join(prints ? ";" : "").add(written, start);
    code.join(prints ? "\n;\n" : "\n");
  }
  return code;
}
