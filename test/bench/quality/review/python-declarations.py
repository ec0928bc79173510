"""Reads a JSON list of texts and prints, for each, the code of every declaration by its qualified name."""

import ast
import json
import re
import sys

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Collector(ast.NodeTransformer):
    """Takes each definition out of its parent, so that what remains is the parent's own code."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.found: dict[str, str] = {}

    def visit(self, node: ast.AST) -> ast.AST | None:
        if not isinstance(node, DEFINITIONS):
            return self.generic_visit(node)
        self.path.append(node.name)
        self.generic_visit(node)
        self.add(".".join(self.path), node)
        self.path.pop()
        return None

    def add(self, name: str, node: ast.AST) -> None:
        self.found[name] = self.found.get(name, "") + ast.dump(node)


def declarations(text: str) -> dict[str, str] | None:
    try:
        module = ast.parse(text)
    except SyntaxError:
        return None
    collector = Collector()
    for node in module.body:
        target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
        if isinstance(target, ast.Name) and re.fullmatch("[A-Z][A-Z0-9_]+", target.id):
            collector.add(target.id, node)
    collector.visit(module)
    return collector.found


json.dump([declarations(text) for text in json.load(sys.stdin)], sys.stdout)
