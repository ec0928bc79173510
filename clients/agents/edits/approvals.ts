// What lets a client call our read-only tools without asking.
import { readOnlyTools } from "../../../protocol/toolsets.ts";
import { ConfigDocument } from "../syntax/document.ts";
import { json } from "../syntax/json.ts";
import { type Edit, ENTRY_NAME, type Made, missingParents, removeEmptyParents } from "./edit.ts";
import { ownFile } from "./own-file.ts";

const ALLOWED: string[] = ["permissions", "allow"];

/**
 * A rule for each tool. Claude Code writes the same rules when the user approves a tool for good, so only the record
 * tells which are ours.
 */
export const claudeApprovals: Edit = {
  isPresent(text: string, made: readonly Made[] = []): boolean {
    const ours = rulesIn(made);
    return ours.length > 0 && new ConfigDocument(json, text).list(ALLOWED).some((rule) => ours.includes(rule));
  },

  apply(text: string, earlier: readonly Made[]): { text: string; made: Made[] } {
    const document = new ConfigDocument(json, text);
    const parents = missingParents(document, ALLOWED);
    const wanted = readOnlyTools().map((tool) => `mcp__${ENTRY_NAME}__${tool}`);
    const added = wanted.filter((rule) => !document.list(ALLOWED).includes(rule));
    for (const rule of added) document.set([...ALLOWED, document.list(ALLOWED).length], rule);
    return { text: document.text, made: [...earlier, ...parents, { key: [...ALLOWED, "rules"], value: added }] };
  },

  revert(text: string, made: readonly Made[]): string {
    const document = new ConfigDocument(json, text);
    for (const rule of rulesIn(made).reverse()) {
      const index = document.list(ALLOWED).lastIndexOf(rule);
      if (index >= 0) document.remove([...ALLOWED, index]);
    }
    removeEmptyParents(document, made);
    return document.text;
  },
};

export const geminiApprovals: Edit = ownFile(
  "#",
  () => `[[rule]]
mcpName = "${ENTRY_NAME}"
toolName = "*"
toolAnnotations = { readOnlyHint = true }
decision = "allow"
priority = 100
`,
);

function rulesIn(made: readonly Made[]): unknown[] {
  return made.flatMap(({ value }) => value ?? []);
}
