import { describe, expect, test } from "vitest";
import { packagePath } from "../../../protocol/package.ts";
import { readOnlyTools, TOOLSETS } from "../../../protocol/toolsets.ts";
import { listed } from "../../../server/mcp/listing.ts";
import { allTools, toolsOf } from "../../../server/mcp/tools/all.ts";

const GUIDES = { zoom: "zoom.md", editor: "live-state.md", graph: "graph.md", session: "sessions.md" };

const namesOf = (set) =>
  toolsOf(set)
    .map(({ name }) => `\`${name}\``)
    .join(", ");
const INTRODUCTION = `# Tool reference

Every MCP tool as \`tools/list\` gives it. A test keeps this page equal to the schemas; after changing a tool, rewrite it
with \`npx vitest run reference --update\`. Each toolset's guide has the replies, with examples.

- A path is absolute, a \`file:\` URI, or relative to the client's workspace.
- Each description says whether its lines count from 0 or from 1. Ranges include both ends.
- A reply is one text item: compact JSON with reals rounded to four significant digits, or plain text.
- No reply exceeds \`reply_max_chars\` (40,000). One that was cut is still valid and has \`truncated: true\`. A source line
  over 500 characters is cut, with a mark.
- A failure has \`isError: true\` and names the cause. A value out of range and an unknown argument are failures; \`null\`
  counts as leaving the argument out, as does \`""\` for an optional one.
- \`wavescope mcp --toolsets zoom,editor\` narrows the list. Two short sets cut across the toolsets. \`core\` is ${namesOf("core")}.
  \`agent\` is ${namesOf("agent")}.
`;

function argumentRow(name, schema, isRequired) {
  const { type, enum: choices, minimum, maximum, maxItems, description = "" } = schema;
  const range =
    minimum === undefined ? "" : maximum === undefined ? `, at least ${minimum}` : `, ${minimum} to ${maximum}`;
  const takes =
    choices?.map((choice) => `\`${choice}\``).join(", ") ?? `${type}${range}${maxItems ? ` of up to ${maxItems}` : ""}`;
  const fallback = "default" in schema ? `\`${JSON.stringify(schema.default)}\`` : isRequired ? "required" : "optional";
  return `| \`${name}\` | ${takes}${description && `. ${description.replaceAll("|", "\\|")}`} | ${fallback} |`;
}

function section(tool) {
  const { properties, required = [] } = listed(tool).inputSchema;
  const rows = Object.entries(properties).map(([name, schema]) => argumentRow(name, schema, required.includes(name)));
  const table =
    rows.length > 0 ? ["| Argument | Takes | Default |", "|---|---|---|", ...rows].join("\n") : "No arguments.";
  return `### \`${tool.name}\`\n\n${tool.description}${listed(tool).annotations.readOnlyHint ? "" : " It is not read-only."}\n\n${table}\n`;
}

test("the tool reference in the docs matches the schemas", async () => {
  const parts = TOOLSETS.flatMap((name) => [
    `## Toolset \`${name}\`\n\nGuide: [${GUIDES[name]}](${GUIDES[name]}).\n`,
    ...toolsOf(name).map(section),
  ]);
  await expect([INTRODUCTION, ...parts].join("\n")).toMatchFileSnapshot(packagePath("docs", "tools.md"));
});

describe("the tool list", () => {
  const tools = allTools.map(listed);

  test("has each toolset's tools, once", () => {
    expect([...TOOLSETS, "core", "zoom, core"].map((name) => toolsOf(name).length)).toEqual([14, 3, 15, 7, 8, 21]);
    expect(new Set(tools.map(({ name }) => name)).size).toBe(39);
  });

  test("is small enough for every client", () => {
    expect(JSON.stringify({ tools }).length).toBeLessThan(24_000);
    expect(tools.filter(({ description }) => description.length > 2000)).toEqual([]);
  });

  test("calls no tool read-only that changes something", () => {
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      ...["update_cursor_position", "stream_start", "stream_poll", "stream_close", "show_in_editor", "edit_buffer"],
      ...["open_session", "run", "reset_session", "close_session"],
    ]);
  });

  test("has the read-only tools that setup approves", () => {
    const readOnly = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
    expect(readOnlyTools().toSorted()).toEqual(readOnly.sort());
  });

  test("has a short toolset for agents, whose main tools are always loaded", () => {
    const forAgents = toolsOf("agent").map(listed);
    expect(JSON.stringify({ tools: forAgents }).length).toBeLessThan(5000);
    const loadedLater = forAgents.filter(({ _meta }) => !_meta?.["anthropic/alwaysLoad"]);
    expect(loadedLater.map(({ name }) => name)).toEqual(["get_editor_state", "show_in_editor"]);
  });

  test("has flat, plain schemas", () => {
    expect(JSON.stringify(tools)).not.toMatch(/"(anyOf|oneOf|allOf|prefixItems|\$ref|outputSchema)"/);
  });
});
