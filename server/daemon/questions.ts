// Every module that defines a question, for an index's thread.
import "../answers/heat/heat.ts";
import "../index/queries/counts.ts";
import "../lsp/features/graph-questions.ts";
import "../mcp/tools/all.ts";
