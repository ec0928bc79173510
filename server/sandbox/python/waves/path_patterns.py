"""Paths with `{a,b}`, `{0..3}`, `{0..6..2}`, `*`, `**` and `@regex`, matched level by level."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from .hierarchy import Scope, join
from .signals import Signal

type Key = tuple[str | int | tuple[str, ...], ...]
type Finder[T] = Callable[[Scope, str], Iterator[tuple[Key, T]]]

_BRACES = re.compile(r"\{([^{}]*)\}")
_NUMBERS = re.compile(r"(-?\d+)\.\.(-?\d+)(?:\.\.(-?\d+))?")
_SELECTION = re.compile(r"\[-?\d+(?::-?\d+)?\]$")
# A dot ends a level unless it is escaped, within brackets, or repeated in a regex, as in `@a.*`.
_LEVEL_PART = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|\{[^{}]*\}|\.(?:\*(?!\*)|[+?])|.", re.DOTALL)
_WILDCARDS = re.compile(r"(\*+|\{[^{}]*\})")


class Matches[T](dict[Key, T]):
    """A regex's groups are one tuple within a key, as in wavekit. A key with them spread out finds the same entry."""

    def __missing__(self, key: Key) -> T:
        for own, value in self.items():
            if flat(own) == key:
                return value
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in map(flat, self)

    def get(self, key: Key, default: T | None = None) -> T | None:
        return self[key] if key in self else default


def flat(key: Key) -> Key:
    return tuple(each for part in key for each in (part if isinstance(part, tuple) else (part,)))


def match_signals(root: Scope, pattern: str) -> dict[Key, Signal]:
    return _collect(_walk(root, _split_levels(pattern), _signals_in))


def match_scopes(root: Scope, pattern: str) -> dict[Key, Scope]:
    return _collect(_walk(root, _split_levels(pattern), _scopes_in))


def is_pattern(path: str) -> bool:
    return any(level.startswith("@") or _WILDCARDS.search(level) for level in _split_levels(path))


def _collect[T: (Signal, Scope)](found: Iterator[tuple[Key, T]]) -> dict[Key, T]:
    matches: dict[Key, T] = Matches()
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
        elif part.startswith(".") and not levels[-1].startswith("@"):
            levels.append(part[1:])
        else:
            levels[-1] += part
    return levels


def _walk[T](scope: Scope, levels: list[str], find: Finder[T], key: Key = ()) -> Iterator[tuple[Key, T]]:
    if levels[0] == "**":
        for path, below in _scopes_under(scope, ""):
            if levels[1:]:
                yield from _walk(below, levels[1:], find, (*key, path))
            else:
                yield from (((*key, join(path, own[0])), each) for own, each in find(below, "*"))
        return
    if len(levels) == 1:
        yield from ((key + own, each) for own, each in find(scope, levels[0]))
    # An escaped name may hold dots, and so stand for several levels.
    for taken in range(1, len(levels) + 1 if not levels[0].startswith("@") else 2):
        name = ".".join(levels[:taken])
        if taken > 1 and (levels[taken - 1].startswith("@") or "*" in name):
            break
        if taken < len(levels):
            for own, child in _scopes_in(scope, name):
                yield from _walk(child, levels[taken:], find, key + own)
        elif taken > 1:
            yield from ((key + own, each) for own, each in find(scope, name))
    for child in scope.child_scope_list:
        if not child.name:
            yield from _walk(child, levels, find, key)


def _scopes_under(scope: Scope, path: str) -> Iterator[tuple[str, Scope]]:
    """The scope itself, and those below it with their paths from it."""
    yield path, scope
    for child in scope.child_scope_list:
        for below in _scopes_under(child, join(path, child.name)):
            # A walk enters a scope without a name by itself.
            if below[1].name:
                yield below


def _matcher(level: str) -> Callable[[str], Key | None] | None:
    """For a regex or a glob, what gives a matching name's part of the key."""
    if level.startswith("@"):
        regex = re.compile(level[1:])
        return lambda name: (match := regex.fullmatch(name)) and (match.groups() or name,)
    if "*" not in level:
        return None
    pieces = _WILDCARDS.split(level.removeprefix("\\"))
    choices = [None if "*" in each else {str(one): one for one in _choices(each[1:-1])} for each in pieces[1::2]]
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = ("(.*)" if each is None else f"({'|'.join(map(re.escape, each))})" for each in choices)
    glob = re.compile("".join(pieces))
    return lambda name: (match := glob.fullmatch(name)) and tuple(
        text if each is None else each[text] for each, text in zip(choices, match.groups())
    )


def _scopes_in(scope: Scope, level: str) -> Iterator[tuple[Key, Scope]]:
    children = {child.name.removeprefix("\\"): child for child in scope.child_scope_list}
    if key_of := _matcher(level):
        return ((key, child) for name, child in children.items() if name and (key := key_of(name)))
    return ((key, children[name]) for key, name in _expand(level.removeprefix("\\")) if name in children)


def _signals_in(scope: Scope, level: str) -> Iterator[tuple[Key, Signal]]:
    key_of = _matcher(level)
    if not key_of:
        found = ((key, scope._find_signal(name)) for key, name in _expand(level))
        yield from ((key, signal) for key, signal in found if signal)
        return
    select = None if level.startswith("@") else _SELECTION.search(level)
    for signal in scope.signal_list:
        name = signal.name.removeprefix("\\")
        bare = _SELECTION.sub("", name) if signal.range else name
        if key := key_of(bare):
            yield key, scope._find_signal(bare)
        elif key := key_of(name):
            yield key, signal
        elif select and (key := _matcher(level[: select.start()])(bare)):
            yield key, scope._find_signal(bare + select[0])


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
