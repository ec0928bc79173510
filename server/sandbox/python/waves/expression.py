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

_LAST_SELECT = re.compile(r"(?<=\])\[\d+(?::\d+)?\]$")


def _longest_path(token: str, is_signal: Callable[[str], bool]) -> str:
    """In `a[7:4][1:0]`, the second select is of the waveform, and counts from 0."""
    while _LAST_SELECT.search(token) and not is_signal(token):
        token = _LAST_SELECT.sub("", token)
    return token


class Expression:
    def __init__(self, text: str, is_signal: Callable[[str], bool]) -> None:
        self.paths: list[str] = []

        def replace(token: re.Match[str]) -> str:
            if token[1] or not ("." in token[0] or is_signal(token[0])):
                return token[0]
            path = _longest_path(token[0], is_signal)
            self.paths.append(path)
            return f"signal_{len(self.paths) - 1}{token[0].removeprefix(path)}"

        tree = ast.parse(_TOKEN.sub(replace, text).strip(), "<expression>", "eval")
        guard.check(tree, "<expression>")
        if not self.paths:
            raise ValueError(f"{text!r} names no signal")
        self._code = compile(tree, "<expression>", "eval")

    def evaluate(self, waves: list[object]) -> object:
        return eval(self._code, {"__builtins__": {}, **{f"signal_{at}": wave for at, wave in enumerate(waves)}})
