import { onTestFinished } from "vitest";
import { ask } from "../../server/index/question.ts";
import { RecordStore } from "../../server/index/records/store.ts";
import { WorkspaceIndex } from "../../server/index/workspace-index.ts";
import { graphQuestion, graphTools } from "../../server/mcp/tools/graph.ts";

const NO_CACHE = { directory: "", maxBytes: 0, build: "" };

/** A workspace's index in the test's own thread, closed with the test. */
export function openIndex(root, options = {}) {
  const log = [];
  const listener = { log: (message) => log.push(message), progress: () => {} };
  const all = { root, deny: [], maxFiles: 100_000, cache: NO_CACHE, ...options };
  const store = options.store ?? new RecordStore(root, all.cache, listener.log);
  const index = new WorkspaceIndex(all, store, listener, listener.log);
  let closing;
  const close = () => (closing ??= store.close().then(() => index.close()));
  onTestFinished(close);
  async function call(tool, args = {}, waitMs = Infinity) {
    const caveats = [];
    const query = { tool, args: graphTools.find(({ name }) => name === tool).input.parse(args) };
    const { outcomes, freshness } = await ask(index, graphQuestion, [query], {
      waitMs,
      caveat: (sentence) => caveats.push(sentence),
      signal: new AbortController().signal,
    });
    return { ...outcomes[0], freshness, caveats };
  }
  return {
    index,
    log,
    close,
    call,
    ids: async (tool, args) => (await call(tool, args)).results.map(({ id }) => id),
    async files() {
      await index.catchUp();
      await index.contents.backlog.until({});
      return index.contents.graph.files();
    },
    /** All that the graph holds, as plain data. */
    async everything() {
      const { results } = await call("get_freshness");
      const { graph } = index.contents;
      const files = graph.files().map((file) => ({
        file,
        symbols: graph.symbolsIn(file),
        edges: graph.edgesIn(file),
        incoming: graph.symbolsIn(file).map(({ id }) => graph.edgesTo(id).length),
      }));
      return { files, skipped: results[0].skipped };
    },
  };
}

/** TypeScript whose function `name` calls `target` of `module`. */
export function callerSource(name, module = "./lib", target = "target") {
  return `import { ${target} } from "${module}";\nexport function ${name}() {\n  return ${target}();\n}\n`;
}

export const LIB = { "lib.ts": "export function target() {}\n" };
