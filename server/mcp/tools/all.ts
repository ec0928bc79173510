import { parseToolsets } from "../../../protocol/toolsets.ts";
import type { Tool } from "../tool.ts";
import { editorTools } from "./editor.ts";
import { graphTools } from "./graph.ts";
import { reviewTool } from "./review.ts";
import { sessionTools } from "./session.ts";
import { streamTools } from "./streams.ts";
import { traceTool } from "./trace.ts";
import { zoomTools } from "./zoom.ts";

export const allTools: readonly Tool[] = [
  ...zoomTools,
  ...streamTools,
  ...editorTools,
  traceTool,
  reviewTool,
  ...graphTools,
  ...sessionTools,
];

/** The tools of a comma-separated list of toolsets. No list means all. */
export function toolsOf(toolsets: string | undefined): readonly Tool[] {
  const names = parseToolsets(toolsets ?? "");
  if (names.length === 0 || names.includes("all")) return allTools;
  return allTools.filter((tool) => tool.toolsets.some((name) => names.includes(name)));
}
