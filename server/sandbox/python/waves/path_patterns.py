"""Paths with `{a,b}`, `{0..3}`, `{0..6..2}` and `@regex`, matched level by level."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from .hierarchy import Scope, Signal

type Key = tuple[str | int, ...]
type Finder[T] = Callable[[Scope, str], Iterator[tuple[Key, T]]]

_BRACES = re.compile(r"\{([^{}]*)\}")
_NUMBERS = re.compile(r"(-?\d+)\.\.(-?\d+)(?:\.\.(-?\d+))?")
_SELECTION = re.compile(r"\[-?\d+(?::-?\d+)?\]$")
# A dot ends a level unless it is escaped, within brackets, or repeated, as in `@a.*`.
_LEVEL_PART = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|\{[^{}]*\}|\.[*+?]|.", re.DOTALL)


def match_signals(root: Scope, pattern: str) -> dict[Key, Signal]:
    return _collect(_walk(root, _split_levels(pattern), _signals_in))


def match_scopes(root: Scope, pattern: str) -> dict[Key, Scope]:
    return _collect(_walk(root, _split_levels(pattern), _scopes_in))


def is_pattern(path: str) -> bool:
    return any(level.startswith("@") or _BRACES.search(level) for level in _split_levels(path))


def _collect[T: (Signal, Scope)](found: Iterator[tuple[Key, T]]) -> dict[Key, T]:
    matches: dict[Key, T] = {}
    for key, each in found:
        if matches.setdefault(key, each) != each:
            raise ValueError(f"{matches[key]} and {each} both get the key {key}; put what varies in a (group)")
    return matches


def _split_levels(pattern: str) -> list[str]:
    levels, depth = [""], 0
    for part in _LEVEL_PART.findall(pattern):
        if levels[-1].startswith("@"):
            depth += (part == "(") - (part == ")")
        if part == "." and depth == 0:
            levels.append("")
        else:
            levels[-1] += part
    return levels


def _walk[T](scope: Scope, levels: list[str], find: Finder[T], key: Key = ()) -> Iterator[tuple[Key, T]]:
    if len(levels) == 1:
        yield from ((key + own, each) for own, each in find(scope, levels[0]))
    # An escaped name may hold dots, and so stand for several levels.
    for taken in range(1, len(levels) + 1 if not levels[0].startswith("@") else 2):
        name = ".".join(levels[:taken])
        if taken > 1 and levels[taken - 1].startswith("@"):
            break
        if taken < len(levels):
            for own, child in _scopes_in(scope, name):
                yield from _walk(child, levels[taken:], find, key + own)
        elif taken > 1:
            yield from ((key + own, each) for own, each in find(scope, name))
    for child in scope.child_scope_list:
        if not child.name:
            yield from _walk(child, levels, find, key)


def _scopes_in(scope: Scope, level: str) -> Iterator[tuple[Key, Scope]]:
    children = {child.name.removeprefix("\\"): child for child in scope.child_scope_list}
    if level.startswith("@"):
        matches = ((re.fullmatch(level[1:], name), child) for name, child in children.items())
        return ((match.groups() or (match[0],), child) for match, child in matches if match)
    return ((key, children[name]) for key, name in _expand(level.removeprefix("\\")) if name in children)


def _signals_in(scope: Scope, level: str) -> Iterator[tuple[Key, Signal]]:
    if not level.startswith("@"):
        found = ((key, scope._find_signal(name)) for key, name in _expand(level))
        yield from ((key, signal) for key, signal in found if signal)
        return
    for signal in scope.signal_list:
        name = signal.name.removeprefix("\\")
        bare = _SELECTION.sub("", name) if signal.range else name
        if match := re.fullmatch(level[1:], bare):
            yield match.groups() or (bare,), scope._find_signal(bare)
        elif match := re.fullmatch(level[1:], name):
            yield match.groups() or (name,), signal


def _expand(level: str) -> Iterator[tuple[Key, str]]:
    pieces = _BRACES.split(level)
    for key in product(*map(_choices, pieces[1::2])):
        pieces[1::2] = map(str, key)
        yield key, "".join(pieces)


def _choices(braced: str) -> range | list[str]:
    numbers = _NUMBERS.fullmatch(braced)
    if not numbers:
        return [choice.strip() for choice in braced.split(",")]
    first, last, step = int(numbers[1]), int(numbers[2]), abs(int(numbers[3] or 1))
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
