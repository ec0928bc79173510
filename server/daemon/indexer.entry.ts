// An index's thread. It loads the modules that define questions, and then answers them.
import "../answers/heat/heat.ts";
import "../index/queries/counts.ts";
import "../lsp/features/graph-questions.ts";
import "../mcp/tools/all.ts";
import "../index/serve-thread.ts";
