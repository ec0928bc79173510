"""An open dump."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Self

from ..runtime.bridge import warn
from ..runtime.files import open_file
from .drawing import draw_text
from .expression import Expression
from .grid import grid_of_changes, grid_of_cycles
from .hierarchy import Scope
from .loading import Dump, Fields
from .path_patterns import Key, Matches, flat, is_pattern, match_scopes, match_signals
from .picture import draw_svg
from .signals import Signal, signal_of
from .table import tabulate
from .times import Moment, parse_ticks, timing_of, to_ticks
from .values import Value, held_value, load_exact, value_of_text
from .waveform import Waveform

type Signals = str | Iterable[str]
type Radix = str | Mapping[str, str]

_NAMED_IN_WARNINGS = 3


class Differences(list[Fields]):
    """`only_in_a` and `only_in_b` count the signals that could not be compared."""

    only_in_a = 0
    only_in_b = 0


class Reader:
    def __init__(self, file: str | os.PathLike[str]) -> None:
        self.file = os.fsdecode(file)
        self._dump = Dump(self.file)
        self._root = Scope(self._dump)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Reader({self.file!r})"

    def close(self) -> None:
        self._dump.release()

    def info(self) -> Fields:
        """Reads the whole file, unless a load has."""
        facts = self._dump.call("survey")
        return facts | {key: parse_ticks(facts[key]) for key in ("begin_time", "end_time")}

    @property
    def begin_time(self) -> int | float:
        return self.info()["begin_time"]

    @property
    def end_time(self) -> int | float:
        return self.info()["end_time"]

    def top_scope_list(self) -> list[Scope]:
        """Variables outside every scope come in a scope without a name."""
        if not self._root.signal_list:
            return list(self._root.child_scope_list)
        loose = Scope(self._dump)
        loose.child_scope_list = []
        return [loose, *self._root.child_scope_list]

    def get_matched_signals(self, pattern: str, root_scope: Scope | None = None) -> dict[Key, Signal]:
        found = match_signals(root_scope or self._root, pattern)
        if not found:
            warn(self._no_match(pattern))
        return found

    def get_matched_scopes(self, pattern: str, root_scope: Scope | None = None) -> dict[Key, Scope]:
        found = match_scopes(root_scope or self._root, pattern)
        if not found:
            scopes = [scope.full_name() for scope in match_scopes(root_scope or self._root, "**").values()]
            warn(f"no scope matches {pattern!r}. A pattern starts at the top, or with '**.'; there are {_some(scopes)}")
        return found

    def find(self, text: str) -> list[Signal]:
        """The signals at any depth that a word, a glob or a near miss stands for, best first."""
        if not isinstance(text, str):
            raise TypeError("find takes a word or a glob, such as 'valid' or 'dut.*_ready'")
        answer = self._dump.call("search", text=text)
        if answer["isNear"]:
            warn(f"no signal's path holds {text!r}" + "; these are the nearest" * bool(answer["found"]))
        return list(map(signal_of, answer["found"]))

    def value_at(self, signal: Signals, time: Moment) -> Value | dict[str, Value]:
        """The value once every change of that time is in. Several signals give a dict."""
        ticks = to_ticks(time, self._dump.timescale)
        if ticks is None:
            raise TypeError("value_at needs a time, in the file's ticks or with a unit, such as '10us'")
        window = timing_of(None, False, ticks, ticks) | {"edge": "change", "startsHeld": True}
        waves = {path: load_exact(self._dump, path, path, window) for path in self._paths(signal)}
        values = {path: held_value(wave, ticks) for path, wave in waves.items()}
        return values[signal] if isinstance(signal, str) and signal in values else values

    def source(self, signal: Signals) -> Fields | dict[str, Fields]:
        """Its declaration in the workspace's Verilog, and the statements that drive it. Several signals give a dict."""
        paths = self._paths(signal)
        sources = dict(zip(paths, self._dump.call("source", paths=paths)))
        return sources[signal] if isinstance(signal, str) and signal in sources else sources

    def table(self, signals: Signals, clock: str, radix: Radix = "hex", **window: Moment | None) -> str:
        """A row for each cycle. `window` is as for `load_waveform`."""
        return tabulate(grid_of_cycles(self._dump, self._paths(signals), clock, radix, window))

    def draw(
        self,
        signals: Signals,
        clock: str | None = None,
        radix: Radix = "hex",
        svg: str | os.PathLike[str] | None = None,
        **window: Moment | None,
    ) -> str:
        """A timing diagram of each cycle, or without a clock, of each change."""
        paths = self._paths(signals)
        if clock is None:
            grid = grid_of_changes(self._dump, paths, radix, window)
        else:
            grid = grid_of_cycles(self._dump, paths, clock, radix, window)
        if svg is not None:
            with open_file(svg, "w") as file:
                file.write(draw_svg(grid))
        return draw_text(grid)

    def diff(
        self,
        other: Reader | str | os.PathLike[str],
        clock: str | None = None,
        scope: Scope | str | None = None,
        sample_on_posedge: bool = False,
    ) -> Differences:
        """Where each signal first differs from the other dump's, earliest first."""
        other = other if isinstance(other, Reader) else Reader(other)
        given = {"clock": clock, "scope": scope.full_name() if isinstance(scope, Scope) else scope}
        if not all(isinstance(path, str | None) for path in given.values()):
            raise TypeError("clock and scope are dotted paths, such as 'tb.clk' and 'tb.dut'")
        request = timing_of(None, sample_on_posedge) | {key: path for key, path in given.items() if path is not None}
        answer = self._dump.diff(other._dump, request)
        found = Differences(
            each | {"time": parse_ticks(each["time"]), "a": value_of_text(**each["a"]), "b": value_of_text(**each["b"])}
            for each in answer["differences"]
        )
        found.only_in_a, found.only_in_b = len(answer["onlyInA"]), len(answer["onlyInB"])
        for reader, names in ((self, answer["onlyInA"]), (other, answer["onlyInB"])):
            if names:
                warn(f"only in {reader.file}, and so not compared: {len(names)} of the signals ({_some(names)})")
        return found

    def load_waveform(
        self,
        signal: str,
        clock: str,
        xz_value: int = 0,
        signed: bool = False,
        sample_on_posedge: bool = False,
        begin_time: Moment | None = None,
        end_time: Moment | None = None,
        begin_cycle: int | None = None,
        end_cycle: int | None = None,
    ) -> Waveform:
        if xz_value not in (0, 1):
            raise ValueError(f"xz_value is 0 or 1, not {xz_value!r}; load_unknown_mask shows which bits are x or z")
        timing = timing_of(self._dump.timescale, sample_on_posedge, begin_time, end_time, begin_cycle, end_cycle)
        return self._load(signal, clock, timing, int(xz_value), signed)

    def load_unknown_mask(self, signal: str, clock: str, **timing: Moment | None) -> Waveform:
        """A 1 for each bit that is x or z."""
        return self._load(signal, clock, timing_of(self._dump.timescale, **timing), "mask", False)

    def load_changes(
        self, signal: str, signed: bool = False, begin_time: Moment | None = None, end_time: Moment | None = None
    ) -> Waveform:
        """One sample for each time at which the signal has an entry. It needs no clock."""
        timing = timing_of(self._dump.timescale, False, begin_time, end_time) | {"edge": "change"}
        return self._load(signal, signal, timing, 0, signed)

    def _load(self, signal: str, clock: str, timing: Fields, unknown: int | str, signed: bool) -> Waveform:
        return self._dump.request(
            {"signal": signal, "clock": clock, "unknown": unknown, "signed": bool(signed), **timing}
        )

    def load_matched_waveforms(
        self,
        pattern: str,
        clock_pattern: str | None = None,
        *options: int | None,
        clock: str | None = None,
        root_scope: Scope | None = None,
        **named_options: int | None,
    ) -> dict[Key, Waveform]:
        """One clock serves all signals. Of several, each serves the signals whose key starts with its own."""
        if not (clock_pattern or clock):
            raise TypeError("load_matched_waveforms needs a clock")
        clocks = self._matches(clock_pattern or clock, root_scope)
        return Matches(
            (key, self.load_waveform(signal, _partner(key, clocks), *options, **named_options))
            for key, signal in self._matches(pattern, root_scope).items()
        )

    def eval(
        self, expr: str, clock: str, mode: str = "single", root_scope: Scope | None = None, **options: int | None
    ) -> Waveform | dict[Key, Waveform]:
        if mode not in ("single", "zip"):
            raise ValueError(f"mode is 'single' or 'zip', not {mode!r}")
        expression = Expression(expr, lambda name: bool(match_signals(root_scope or self._root, name)))
        operands = [
            self.load_matched_waveforms(path, clock, root_scope=root_scope, **options) for path in expression.paths
        ]
        keys = max(operands, key=len)
        if mode == "single" and len(keys) > 1:
            raise ValueError(f"a path in {expr!r} matches {len(keys)} signals; mode='zip' evaluates it for each")
        results = Matches((key, expression.evaluate([_partner(key, waves) for waves in operands])) for key in keys)
        return results if mode == "zip" else results.popitem()[1]

    def _matches(self, pattern: str, root_scope: Scope | None) -> dict[Key, Signal]:
        found = match_signals(root_scope or self._root, pattern)
        if found:
            return found
        if not is_pattern(pattern) and root_scope is None:
            # This raises the error that lists near names.
            self.load_changes(pattern)
        raise ValueError(self._no_match(pattern))

    def _no_match(self, pattern: str) -> str:
        words = max(re.findall(r"\w+", pattern.rpartition(".")[2]) or re.findall(r"\w+", pattern) or [""], key=len)
        near = [each["name"] for each in self._dump.call("search", text=words)["found"]]
        advice = f"find({words!r}) gives {_some(near)}" if near else "find(word) searches every scope"
        return f"no signal matches {pattern!r}. A pattern starts at the top, or with '**.'; {advice}"

    def _paths(self, signals: Signals) -> list[str]:
        """A path, a pattern, or several of either, such as `find` and `get_matched_signals` give."""
        given = [signals] if isinstance(signals, str) else signals.values() if isinstance(signals, Mapping) else signals
        paths: list[str] = []
        for each in given:
            if not isinstance(each, str):
                raise TypeError(f"signals are dotted paths or patterns, not {type(each).__name__}")
            is_plain = isinstance(each, Signal) or not is_pattern(each)
            paths += [each] if is_plain else self._matches(each, None).values()
        if not paths:
            raise ValueError("no signal was given")
        return paths


def _partner[T](key: Key, candidates: dict[Key, T]) -> T:
    if len(candidates) == 1:
        return next(iter(candidates.values()))
    spread = flat(key)
    for start in (key, *(spread[:length] for length in range(len(spread), 0, -1))):
        if start in candidates:
            return candidates[start]
    raise ValueError(f"the patterns do not pair up: {key} is not among the keys {list(candidates)}")


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMED_IN_WARNINGS]) + ", …" * (len(names) > _NAMED_IN_WARNINGS)
