"""Python expressions with signal paths in them."""

import ast
import re
from collections.abc import Callable

from ..runtime import guard

_NAME = r"(?:[\w$]|\{[^{}]*\})+"
_REGEX = r"@(?:[^\s.()]|\.[*+?]|\((?:[^()]|\([^()]*\))*\))+"
_INDICES = r"(?:\[(?:-?\d+(?::-?\d+)?|\{[^{}]*\})\])*"
_LEVEL = rf"(?:{_REGEX}|{_NAME}{_INDICES})"
# Strings are matched so as to be passed over. A last level with a bracket after it is a method.
_TOKEN = re.compile(rf"""("[^"]*"|'[^']*')|(?<![\w.$])(?!\d)(?>{_LEVEL})(?:\.(?>{_LEVEL})(?!\())*""")


class Expression:
    def __init__(self, text: str, is_signal: Callable[[str], bool]) -> None:
        self.paths: list[str] = []

        def replace(token: re.Match[str]) -> str:
            if token[1] or not ("." in token[0] or is_signal(token[0])):
                return token[0]
            self.paths.append(token[0])
            return f"signal_{len(self.paths) - 1}"

        tree = ast.parse(_TOKEN.sub(replace, text).strip(), "<expression>", "eval")
        guard.check(tree, "<expression>")
        if not self.paths:
            raise ValueError(f"{text!r} names no signal")
        self._code = compile(tree, "<expression>", "eval")

    def evaluate(self, waves: list[object]) -> object:
        return eval(self._code, {"__builtins__": {}, **{f"signal_{at}": wave for at, wave in enumerate(waves)}})
