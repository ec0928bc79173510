"""Makes sure that user code cannot swallow the interrupt which ends a run."""

import ast

from .bridge import Interrupted, is_interrupted

CHECK_NAME = "__stop_if_interrupted__"


def stop_if_interrupted() -> None:
    if is_interrupted():
        raise Interrupted


def add_checks(tree: ast.AST) -> None:
    """Puts a check wherever code can go on after an exception."""
    _CheckAdder().visit(tree)


class _CheckAdder(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        # An expression holds no statement, and may nest deeper than this can recurse.
        match node if isinstance(node, ast.expr) else self.generic_visit(node):
            case ast.ExceptHandler() if not _is_narrow(node.type):
                node.body.insert(0, _check_at(node))
            case ast.Try() | ast.TryStar() if any(map(_has_jump, node.finalbody)):
                node.finalbody.insert(0, _check_at(node))
            case ast.With():
                return [node, _check_at(node)]
        return node


def _is_narrow(caught: ast.expr | None) -> bool:
    """A check calls into JavaScript, which would slow the usual `except KeyError` in a hot loop."""
    return isinstance(caught, ast.Name) and (caught.id == "Exception" or caught.id.endswith("Error"))


def _has_jump(statement: ast.stmt) -> bool:
    return any(isinstance(node, (ast.Break, ast.Continue, ast.Return)) for node in ast.walk(statement))


def _check_at(place: ast.AST) -> ast.stmt:
    check = ast.Expr(ast.Call(ast.Name(CHECK_NAME, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(check, place))
