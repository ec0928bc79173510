import type { Source } from "./source.ts";

export interface FoundTodo {
  readonly offset: number;
  readonly marker: string;
  readonly text: string;
  readonly author: string;
}

export const MARKERS: readonly string[] = ["TODO", "FIXME", "XXX", "HACK"];
const TODO = new RegExp(String.raw`\b(${MARKERS.join("|")})\b(?:\(([^()\n]{1,60})\))?[: \t-]*(.{0,300})`, "g");
const COMMENT_END = /\s*(?:\*\/|\|#|\]\]|-->).*$/;

export function findTodos({ text }: Source, inComment: (offset: number) => boolean): FoundTodo[] {
  const todos: FoundTodo[] = [];
  const pattern = new RegExp(TODO);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, marker = "", author = "", rest = ""] = match;
    if (!inComment(match.index)) pattern.lastIndex = match.index + marker.length;
    else
      todos.push({
        offset: match.index,
        marker,
        author: author.replace(/^@/, ""),
        text: rest.replace(COMMENT_END, "").trim(),
      });
  }
  return todos;
}
