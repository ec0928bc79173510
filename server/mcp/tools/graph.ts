import type { Tool } from "../tool.ts";

export const graphTools: Tool[] = [];
