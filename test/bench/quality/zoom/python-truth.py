"""Reads a JSON list of paths and prints the truth of each, as truth.ts describes it."""

import ast
import json
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
BRANCHES = (ast.If, ast.IfExp, ast.For, ast.AsyncFor, ast.While, ast.ExceptHandler, ast.match_case)


def decisions(node: ast.AST) -> int:
    inner = sum(decisions(child) for child in ast.iter_child_nodes(node) if not isinstance(child, DEFINITIONS))
    if isinstance(node, ast.BoolOp):
        return inner + len(node.values) - 1
    if isinstance(node, ast.comprehension):
        return inner + 1 + len(node.ifs)
    return inner + isinstance(node, BRANCHES)


def collect(node: ast.AST, top: bool, declarations: list[dict[str, object]], allowed: list[int]) -> None:
    if isinstance(node, DEFINITIONS):
        found = {"name": node.name, "line": node.lineno - 1, "endLine": node.end_lineno - 1, "top": top}
        declarations.append({**found, "complexity": 1 + decisions(node)} if isinstance(node, FUNCTIONS) else found)
        allowed.extend(decorator.lineno - 1 for decorator in node.decorator_list)
    elif isinstance(node, (ast.Import, ast.ImportFrom)):
        allowed.append(node.lineno - 1)
    elif isinstance(node, (ast.Assign, ast.AnnAssign)) and (top or isinstance(node.value, ast.Lambda)):
        allowed.append(node.lineno - 1)
    for child in ast.iter_child_nodes(node):
        collect(child, top and not isinstance(node, DEFINITIONS), declarations, allowed)


def truth(path: str) -> dict[str, object]:
    declarations: list[dict[str, object]] = []
    allowed: list[int] = []
    with open(path, "rb") as file:
        collect(ast.parse(file.read()), True, declarations, allowed)
    return {"declarations": declarations, "allowed": allowed}


json.dump([truth(path) for path in json.load(sys.stdin)], sys.stdout)
