"""Makes sure that user code cannot swallow the interrupt which ends a run."""

import ast

from .bridge import Interrupted, is_interrupted

CHECK_NAME = "__stop_if_interrupted__"


def stop_if_interrupted() -> None:
    if is_interrupted():
        raise Interrupted


def add_checks(tree: ast.AST) -> None:
    """Puts a check wherever code can go on after an exception: in a handler, and in a `finally` with a jump."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.ExceptHandler() if not _is_narrow(node.type):
                node.body.insert(0, _check_at(node))
            case ast.Try() | ast.TryStar() if any(map(_has_jump, node.finalbody)):
                node.finalbody.insert(0, _check_at(node))


def _is_narrow(caught: ast.expr | None) -> bool:
    """A check calls into JavaScript, which would slow the usual `except KeyError` in a hot loop."""
    return isinstance(caught, ast.Name) and caught.id.endswith("Error")


def _has_jump(statement: ast.stmt) -> bool:
    return any(isinstance(node, (ast.Break, ast.Continue, ast.Return)) for node in ast.walk(statement))


def _check_at(place: ast.AST) -> ast.stmt:
    check = ast.Expr(ast.Call(ast.Name(CHECK_NAME, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(check, place))
