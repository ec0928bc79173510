import ts from "typescript5";
import { linesOf } from "./truth.ts";

const kinds = (names) => new Set(names.split(/\s+/).map((name) => ts.SyntaxKind[name]));
const NAMED = kinds(`ClassDeclaration InterfaceDeclaration TypeAliasDeclaration EnumDeclaration ModuleDeclaration
  FunctionDeclaration MethodDeclaration MethodSignature GetAccessor SetAccessor`);
const HOLDERS = kinds("VariableDeclaration PropertyDeclaration PropertyAssignment");
const FUNCTION_VALUES = kinds("ArrowFunction FunctionExpression");
const LINKS = kinds("ImportDeclaration ImportEqualsDeclaration ExportDeclaration ExportAssignment Decorator");
const BRANCHES = kinds(`IfStatement ConditionalExpression ForStatement ForInStatement ForOfStatement WhileStatement
  DoStatement CaseClause CatchClause AmpersandAmpersandToken BarBarToken QuestionQuestionToken`);

export function byTypeScript(paths) {
  return paths.map((path) => {
    const file = ts.createSourceFile(path, linesOf(path).join("\n"), ts.ScriptTarget.Latest, true);
    const lineAt = (offset) => file.getLineAndCharacterOfPosition(offset).line;
    const truth = { declarations: [], allowed: [] };
    const visit = (node, top) => {
      const name = declaredName(node);
      if (name) {
        const body = (node.initializer ?? node.right ?? node).body;
        const complexity = body && !ts.isModuleDeclaration(node) ? 1 + decisions(node) : undefined;
        const text = name.text ?? name.getText();
        truth.declarations.push({
          name: text,
          line: lineAt(name.getStart()),
          endLine: lineAt(node.end),
          top,
          complexity,
        });
      } else if (isAllowed(node)) truth.allowed.push(lineAt(node.getStart()));
      ts.forEachChild(node, (child) => visit(child, top && !name && !ts.isFunctionLike(node)));
    };
    visit(file, true);
    return truth;
  });
}

export function declaredName(node) {
  if (NAMED.has(node.kind)) return node.name;
  if (ts.isConstructorDeclaration(node))
    return node.getChildren().find(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword);
  if (HOLDERS.has(node.kind))
    return FUNCTION_VALUES.has(node.initializer?.kind) || isExportedConstant(node) ? node.name : undefined;
  const assigns = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return assigns && FUNCTION_VALUES.has(node.right.kind) ? node.left.name : undefined;
}

function isTopLevelVariable(node) {
  return ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent);
}

function isExportedConstant(node) {
  const exported = isTopLevelVariable(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;
  return exported && node.parent.flags & ts.NodeFlags.Const && ts.isIdentifier(node.name);
}

function isAllowed(node) {
  const hasFunctionType = ts.isPropertySignature(node) && node.type && ts.isFunctionTypeNode(node.type);
  const isDeclaredInPassing =
    (ts.isFunctionLike(node) || ts.isClassLike(node)) && (node.name || ts.isSourceFile(node.parent));
  return LINKS.has(node.kind) || isTopLevelVariable(node) || hasFunctionType || isDeclaredInPassing;
}

/** Callbacks count towards the function that holds them; named functions inside it do not. */
function decisions(node) {
  let count = BRANCHES.has(node.kind) ? 1 : 0;
  ts.forEachChild(node, (child) => {
    if (!declaredName(child)) count += decisions(child);
  });
  return count;
}
