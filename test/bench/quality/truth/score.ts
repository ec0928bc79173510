// Holds the replies of the graph tools against what a compiler or a run of the tests saw.
import { groupBy } from "../../../../server/graph/queries/answer.ts";

const PAGE = 500;
const at = ({ file, line }) => `${file}:${line}`;
const target = ({ toFile, toLine }) => `${toFile}:${toLine}`;
const unique = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];
const nameIn = (id) => id.replace(/~\d+$/, "").split(/[#.]/).at(-1);
export const isNamed = ({ how = "named" }) => how === "named";

/** Asks each question once, and for all its pages. */
export function questioner(agent) {
  const answers = new Map();
  async function ask(tool, args, { pages = Infinity, limit = PAGE } = {}) {
    const key = JSON.stringify([tool, args]);
    if (answers.has(key)) return answers.get(key);
    const whole = await agent.call(tool, tool === "get_symbol" ? args : { ...args, limit });
    for (let page = whole, count = 1; page.nextOffset && count < pages; count++) {
      page = await agent.call(tool, { ...args, limit, offset: page.nextOffset });
      whole.results.push(...page.results);
    }
    return answers.set(key, whole).get(key);
  }
  return {
    ask,
    record: async (symbol) => (await ask("get_symbol", { symbol })).results[0],
    async symbolAt(file, line, name) {
      const { results } = await ask("find_symbol", { query: name, file });
      return results.find((symbol) => symbol.line === line && nameIn(symbol.id) === name)?.id;
    },
  };
}

/** An edge is judged only where the truth knows a call of that name on that line. */
export async function judgeEdges(graph, truth, edges) {
  const [inside, outside] = [groupBy(truth.calls, at), groupBy(truth.outside, at)];
  const judged = [];
  const resolved = edges.filter(({ to }) => to?.includes("#"));
  for (const edge of unique(resolved, (each) => `${at(each)}>${each.to}`)) {
    const to = await graph.record(edge.to);
    const calls = inside.get(at(edge)) ?? [];
    const isRight = calls.some(
      (call) => target(call) === at(to) || call.also?.some((also) => also.join(":") === at(to)),
    );
    const rivals = [...calls.filter(isNamed), ...(outside.get(at(edge)) ?? [])];
    const isWrong = rivals.some((call) => (call.written ?? call.name) === to.name);
    judged.push({ ...edge, verdict: isRight ? "right" : isWrong ? "wrong" : "unjudged" });
  }
  return judged;
}

/** Each true call is `found` among the callers of its target, is there as `possible`, or is missed in `silence`. */
export async function judgeCalls(graph, truth, edges) {
  const edgesAt = groupBy(edges, at);
  const judged = [];
  for (const call of unique(truth.calls, (each) => `${at(each)}>${target(each)}${each.how}`)) {
    const symbol = await graph.symbolAt(call.toFile, call.toLine, call.name);
    if (!symbol) {
      judged.push({ ...call, verdict: "no symbol" });
      continue;
    }
    const answer = await graph.ask("find_callers", { symbol });
    const here = (edgesAt.get(at(call)) ?? []).filter(({ to }) => to?.includes("#"));
    // A caller lists only its first sites.
    const isBeyond = ({ id, via }) =>
      here.some(
        ({ from, to }) =>
          from === id &&
          (to === via || `${symbol}.`.startsWith(`${to}.`) || [call.name, call.written].includes(nameIn(to))),
      );
    const lists = (caller) =>
      caller.id.split("#")[0] === call.file &&
      (caller.sites.some((site) => Number.parseInt(site, 10) === call.line) || (caller.moreSites && isBeyond(caller)));
    let isFound = answer.results.some(lists);
    for (const { to } of call.anyOfAlso ? here : []) {
      const place = at(await graph.record(to));
      isFound ||= call.also.some((also) => also.join(":") === place);
    }
    const { possible = [], coverage, note, total } = answer;
    // A list that was cut still counts the call, if the graph has it as unresolved.
    const isCounted =
      coverage.unresolved > possible.length && edgesAt.get(at(call))?.some(({ name }) => name === call.name);
    const isPossible = isCounted || possible.some((site) => site.startsWith(`${at(call)}:`));
    const verdict = isFound ? "found" : isPossible ? "possible" : "silence";
    judged.push({
      ...call,
      symbol,
      verdict,
      claimsNone: !isFound && total === 0 && coverage.unresolved === 0 && !note,
    });
  }
  return judged;
}

/** For each function outside the tests that a test ran: whether one of the first ten that are listed is such a test. */
export async function judgeTests(graph, { tests = [] }) {
  const pairs = [];
  for (const test of tests) {
    const id = await graph.symbolAt(test.file, test.line, test.name);
    for (const place of test.reaches) if (!/(?:^|\/)tests\//.test(place[0])) pairs.push({ id, place });
  }
  const judged = [];
  for (const runs of groupBy(pairs, ({ place }) => place.join()).values()) {
    const symbol = await graph.symbolAt(...runs[0].place);
    if (!symbol) continue;
    const { results, coverage, note } = await graph.ask("find_tests_for_symbol", { symbol }, { pages: 1, limit: 10 });
    const isHit = results.some(({ id }) => runs.some((run) => run.id === id));
    judged.push({ symbol, isHit, claimsNone: results.length === 0 && coverage.unresolved === 0 && !note });
  }
  return judged;
}
