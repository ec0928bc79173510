import type { Tool } from "../tool.ts";

export const sessionTools: Tool[] = [];
