import type { Tool } from "../tool.ts";

export const zoomTools: Tool[] = [];
