// Caller–callee pairs against TypeScript's checker. docs/graph-languages.md has the method.
// GRAPH_CORPORA names other npm packages with sources in `src`; GRAPH_SHOW=1 lists every disagreement.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript5";
import { npmCorpus } from "../corpus.ts";
import { printTable } from "../measure.ts";
import { filesUnder, graphOf } from "./graph-corpus.ts";

const CORPORA = process.env.GRAPH_CORPORA?.split(" ") ?? [
  "mobx@7.1.8",
  "@tanstack/query-core@5.90.2",
  "rxjs@7.8.2",
  "immer@10.1.3",
  "zod@4.1.12",
];
const TARGET = { precision: 0.98, recall: 0.88 };
const isSource = (path) => /^src\/.*\.tsx?$/.test(path) && !/__tests__|\/(tests|benchmarks)\/|\.test\./.test(path);

/** The declarations of what a call names, through imports and through variables that only rename something. */
function declarationsOf(checker, name, depth = 0) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol?.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  return (symbol?.declarations ?? []).map((declaration) => {
    const renamed = ts.isShorthandPropertyAssignment(declaration)
      ? checker.getShorthandAssignmentValueSymbol(declaration)?.declarations?.map((node) => node.name ?? node)[0]
      : ts.isBindingElement(declaration)
        ? checker
            .getTypeAtLocation(declaration.parent)
            .getProperty((declaration.propertyName ?? declaration.name).getText())?.declarations?.[0]?.name
        : declaration.initializer;
    const isName = renamed && depth < 5 && (ts.isIdentifier(renamed) || ts.isPropertyAccessExpression(renamed));
    return { declaration, renames: isName ? declarationsOf(checker, renamed, depth + 1) : [] };
  });
}

/** The token that names a declaration, an assigned function or a default export. */
function nameOf(node) {
  if (ts.isConstructorDeclaration(node))
    return node.getChildren().find(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword);
  if (ts.isBinaryExpression(node))
    return node.operatorToken.kind === ts.SyntaxKind.EqualsToken ? (node.left.name ?? node.left) : undefined;
  if (ts.isExportAssignment(node)) return node.getChildren().find(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword);
  if (!ts.isDeclaration(node) || ts.isParameter(node) || ts.isPropertyAccessExpression(node)) return undefined;
  return node.name ?? node.modifiers?.find(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword);
}

function checkerPairs(root, graph) {
  const options = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.Preserve,
    strict: true,
    types: [],
    // A package may import itself by name, which should lead to its source as it does for us.
    paths: { [JSON.parse(readFileSync(join(root, "package.json"), "utf8")).name]: [join(root, "src/index.ts")] },
  };
  const program = ts.createProgram(
    filesUnder(root)
      .filter(isSource)
      .map((path) => join(root, path)),
    options,
  );
  const checker = program.getTypeChecker();
  const pathOf = (node) => relative(root, node.getSourceFile().fileName).replaceAll("\\", "/");
  const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
  // A call of a field or variable is an edge that reads it, and neither is ever a caller.
  const symbols = new Map(graph.files().map((path) => [path, graph.symbolsIn(path).filter(({ isData }) => !isData)]));
  const symbolOf = (node) => {
    const name = nameOf(node);
    if (!name) return undefined;
    const line = lineOf(name);
    const isOverload = (symbol) =>
      ts.isFunctionLike(node) && !node.body && symbol.startLine <= line && line <= symbol.line;
    return symbols
      .get(pathOf(node))
      ?.find((symbol) => symbol.name === (name.text ?? name.getText()) && (symbol.line === line || isOverload(symbol)));
  };
  const callees = (found) => found.flatMap(({ declaration, renames }) => symbolOf(declaration)?.id ?? callees(renames));
  const pairs = new Map();
  const visit = (node, caller) => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      let callee = node.expression;
      while (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee)) callee = callee.expression;
      // A name with several declarations, such as a method of a union, is one call with several right answers.
      const ids = [...new Set(callees(declarationsOf(checker, callee)))];
      if (ids.length > 0)
        pairs.set(`${caller} → ${ids.join(" | ")}`, {
          accepted: ids.map((id) => `${caller} → ${id}`),
          line: lineOf(node),
        });
    }
    const inside = symbolOf(node)?.id ?? caller;
    ts.forEachChild(node, (child) => visit(child, inside));
  };
  for (const path of graph.files()) visit(program.getSourceFile(join(root, path)), path);
  return pairs;
}

const rows = [];
for (const corpus of CORPORA) {
  const root = npmCorpus(corpus);
  const graph = await graphOf(root, isSource);
  const calls = graph.files().flatMap((path) => graph.edgesIn(path).filter(({ kind, to }) => kind === "calls" && to));
  const ours = new Map(calls.map((edge) => [`${edge.from} → ${edge.to}`, edge]));
  const truth = checkerPairs(root, graph);
  const accepted = new Set([...truth.values()].flatMap((pair) => pair.accepted));
  const wrong = [...ours].filter(([pair]) => !accepted.has(pair));
  const missed = [...truth].filter(([, pair]) => !pair.accepted.some((option) => ours.has(option)));
  if (process.env.GRAPH_SHOW) {
    for (const [pair, { line, resolution }] of wrong) console.log(`wrong  ${pair} (line ${line}, ${resolution})`);
    for (const [pair, { line }] of missed) console.log(`missed ${pair} (line ${line})`);
  }
  const [precision, recall] = [1 - wrong.length / ours.size, 1 - missed.length / truth.size];
  const meets = precision >= TARGET.precision && recall >= TARGET.recall;
  rows.push({
    corpus,
    "checker's pairs": truth.size,
    ours: ours.size,
    "precision %": 100 * precision,
    "recall %": 100 * recall,
    target: meets ? "met" : "missed",
  });
  if (!meets) process.exitCode = 1;
}
printTable("Caller–callee pairs against TypeScript's checker (target: precision 98%, recall 88%)", rows);
