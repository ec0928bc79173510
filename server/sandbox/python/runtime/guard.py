"""Keeps user code from the interpreter's insides. It prevents accidents; the process's permissions stand behind it."""

import ast
import builtins
import importlib
import re
import time
from collections.abc import Callable
from types import ModuleType

from .files import open_file

PURE_MODULES = (
    *("bisect", "collections", "csv", "dataclasses", "enum", "fractions", "functools", "heapq", "itertools", "json"),
    *("math", "operator", "random", "re", "statistics", "struct", "time", "typing"),
)
_SUBMODULES = {"collections": ("abc",), "numpy": ("testing",), "wavekit": ("pattern",)}
# These look attributes up by name, or evaluate text.
_WITHHELD = {"attrgetter", "methodcaller", "get_type_hints", "evaluate_forward_ref", "ForwardRef"}
_HARMLESS_DUNDERS = {"__init__", "__name__", "__doc__", "__len__", "__post_init__", "__repr__", "__str__", "__iter__"}
_FRAME_ATTRIBUTES = {
    *("gi_frame", "gi_code", "cr_frame", "cr_code", "ag_frame", "ag_code", "tb_frame"),
    *("f_back", "f_builtins", "f_code", "f_globals", "f_locals"),
}
_FORMAT_FIELD_ATTRIBUTE = re.compile(r"\{\w*\.(__\w+__)")
_REMOVED_BUILTINS = (
    "breakpoint",
    "compile",
    "eval",
    "exec",
    "exit",
    "globals",
    "help",
    "input",
    "locals",
    "quit",
    "vars",
)
_NAMING_BUILTINS = ("getattr", "setattr", "delattr", "hasattr")


def check(tree: ast.AST, filename: str) -> None:
    for node in ast.walk(tree):
        for name in _names_in(node):
            if _is_forbidden(name):
                raise SyntaxError(_refusal(name), (filename, node.lineno, None, None))


def _names_in(node: ast.AST) -> list[str]:
    match node:
        case ast.Attribute(attr=name):
            return [name]
        case ast.Name(id=name) if name.startswith("__"):
            return [name]
        case ast.MatchClass(kwd_attrs=names):
            return names
        case ast.Constant(value=str(text)):
            return _FORMAT_FIELD_ATTRIBUTE.findall(text)
    return []


def _is_forbidden(name: str) -> bool:
    is_dunder = name.startswith("__") and name.endswith("__") and len(name) > 4
    return name in _FRAME_ATTRIBUTES or (is_dunder and name not in _HARMLESS_DUNDERS)


def _refusal(name: str) -> str:
    return f"{name} is not allowed in a session"


def confined_builtins(own_modules: dict[str, ModuleType]) -> dict[str, object]:
    names = {name: value for name, value in vars(builtins).items() if not name.startswith("_")}
    return {
        **names,
        **{name: _refusing(name) for name in _REMOVED_BUILTINS},
        **{name: _checking(names[name]) for name in _NAMING_BUILTINS},
        "open": open_file,
        "__build_class__": builtins.__build_class__,
        "__import__": _importer(dict(own_modules)),
    }


def _refusing(name: str) -> Callable[..., None]:
    def refuse(*_arguments: object, **_keywords: object) -> None:
        raise PermissionError(_refusal(f"{name}()"))

    return refuse


def _checking(access: Callable[..., object]) -> Callable[..., object]:
    def checked(owner: object, name: str, *rest: object) -> object:
        if _is_forbidden(str.__str__(name)):
            raise PermissionError(_refusal(name))
        return access(owner, name, *rest)

    return checked


def _importer(modules: dict[str, ModuleType]) -> Callable[..., ModuleType | None]:
    allowed = sorted([*PURE_MODULES, *modules])

    def confined_import(
        name: str, _globals: object = None, _locals: object = None, fromlist: object = None, level: int = 0
    ) -> ModuleType | None:
        # Only C code passes a list. It imports its own helpers through the caller's builtins, and ignores the result.
        if isinstance(fromlist, list):
            importlib.import_module(name)
            return None
        top, _, sub = name.partition(".")
        if level or top not in (*allowed, "__future__") or sub not in ("", *_SUBMODULES.get(top, ())):
            raise ImportError(f"importing {name} is not allowed in a session; these are: {', '.join(allowed)}")
        if top not in modules:
            modules[top] = _public_copy(top)
        return getattr(modules[top], sub) if sub and fromlist else modules[top]

    return confined_import


def _public_copy(name: str) -> ModuleType:
    """A module's public names, without the modules that it imported itself. Its own name is left off, or a failed
    `from … import` would fall back on the real module's submodules."""
    copy = ModuleType(f"session.{name}")
    for key, value in vars(importlib.import_module(name)).items():
        if not (key.startswith("_") or key in _WITHHELD or isinstance(value, ModuleType)):
            setattr(copy, key, value)
    for sub in _SUBMODULES.get(name, ()):
        setattr(copy, sub, _public_copy(f"{name}.{sub}"))
    if name == "time":
        copy.sleep = _sleep
    return copy


def _sleep(seconds: float) -> None:
    """Pyodide's own cannot be interrupted."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 0.01))
