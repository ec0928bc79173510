import type { UsageRules } from "../walker.ts";
import { javascript } from "./javascript.ts";

/** By language id. */
export const RULES: Readonly<Record<string, UsageRules>> = { javascript, typescript: javascript, tsx: javascript };
