import { withRoutes } from "../routes/with-routes.ts";
import type { UsageRules } from "../walker.ts";
import { bash } from "./bash.ts";
import { c } from "./c.ts";
import { cpp } from "./cpp.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import { lua } from "./lua.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { scala } from "./scala.ts";
import { swift } from "./swift.ts";
import { verilog } from "./verilog.ts";

const ecmascript = withRoutes("javascript", javascript);

/** By language id. The Lisps have no tree, and a walker of their own. */
export const RULES: Readonly<Record<string, UsageRules>> = {
  bash,
  c,
  cpp,
  csharp,
  go: withRoutes("go", go),
  java: withRoutes("java", java),
  javascript: ecmascript,
  kotlin: withRoutes("java", kotlin),
  lua,
  php,
  python: withRoutes("python", python),
  ruby: withRoutes("ruby", ruby),
  rust,
  scala,
  swift,
  tsx: ecmascript,
  typescript: ecmascript,
  verilog,
};
