"""An open dump."""

import os
import sys
from typing import Self

from .expression import Expression
from .hierarchy import Scope, Signal
from .loading import Dump, Fields
from .path_patterns import Key, is_pattern, match_scopes, match_signals
from .waveform import Waveform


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
        times = {key: float(facts[key]) if "." in facts[key] else int(facts[key]) for key in ("begin_time", "end_time")}
        return facts | times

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
        return match_signals(root_scope or self._root, pattern)

    def get_matched_scopes(self, pattern: str, root_scope: Scope | None = None) -> dict[Key, Scope]:
        return match_scopes(root_scope or self._root, pattern)

    def load_waveform(
        self,
        signal: str,
        clock: str,
        xz_value: int = 0,
        signed: bool = False,
        sample_on_posedge: bool = False,
        begin_time: int | None = None,
        end_time: int | None = None,
        begin_cycle: int | None = None,
        end_cycle: int | None = None,
    ) -> Waveform:
        if xz_value not in (0, 1):
            raise ValueError(f"xz_value is 0 or 1, not {xz_value!r}; load_unknown_mask shows which bits are x or z")
        timing = _timing(sample_on_posedge, begin_time, end_time, begin_cycle, end_cycle)
        return self._load(signal, clock, timing, int(xz_value), signed)

    def load_unknown_mask(self, signal: str, clock: str, **timing: int | None) -> Waveform:
        """A 1 for each bit that is x or z."""
        return self._load(signal, clock, _timing(**timing), "mask", False)

    def load_changes(
        self, signal: str, signed: bool = False, begin_time: int | None = None, end_time: int | None = None
    ) -> Waveform:
        """One sample for each time at which the signal has an entry. It needs no clock."""
        return self._load(signal, signal, _timing(False, begin_time, end_time) | {"edge": "change"}, 0, signed)

    def _load(self, signal: str, clock: str, timing: Fields, unknown: int | str, signed: bool) -> Waveform:
        if not (isinstance(signal, str) and isinstance(clock, str)):
            raise TypeError("signal and clock are dotted paths, such as 'tb.clk'; load_changes needs no clock")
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
        return {
            key: self.load_waveform(signal, _partner(key, clocks), *options, **named_options)
            for key, signal in self._matches(pattern, root_scope).items()
        }

    def eval(
        self, expr: str, clock: str, mode: str = "single", root_scope: Scope | None = None, **options: int | None
    ) -> Waveform | dict[Key, Waveform]:
        if mode not in ("single", "zip"):
            raise ValueError(f"mode is 'single' or 'zip', not {mode!r}")
        expression = Expression(expr, lambda name: bool(self.get_matched_signals(name, root_scope)))
        operands = [
            self.load_matched_waveforms(path, clock, root_scope=root_scope, **options) for path in expression.paths
        ]
        keys = max(operands, key=len)
        if mode == "single" and len(keys) > 1:
            raise ValueError(f"a path in {expr!r} matches {len(keys)} signals; mode='zip' evaluates it for each")
        results = {key: expression.evaluate([_partner(key, waves) for waves in operands]) for key in keys}
        return results if mode == "zip" else results.popitem()[1]

    def _matches(self, pattern: str, root_scope: Scope | None) -> dict[Key, Signal]:
        found = self.get_matched_signals(pattern, root_scope)
        if found:
            return found
        if not is_pattern(pattern) and root_scope is None:
            # This raises the error that lists near names.
            self.load_changes(pattern)
        raise ValueError(f"no signal matches {pattern!r}; top_scope_list() shows the hierarchy")


def _partner[T](key: Key, candidates: dict[Key, T]) -> T:
    if len(candidates) == 1:
        return next(iter(candidates.values()))
    for length in range(len(key), 0, -1):
        if key[:length] in candidates:
            return candidates[key[:length]]
    raise ValueError(f"the patterns do not pair up: {key} is not among the keys {list(candidates)}")


def _timing(
    sample_on_posedge: bool = False,
    begin_time: int | None = None,
    end_time: int | None = None,
    begin_cycle: int | None = None,
    end_cycle: int | None = None,
) -> Fields:
    bounds = {"beginTime": begin_time, "endTime": end_time, "beginCycle": begin_cycle, "endCycle": end_cycle}
    given = {key: bound for key, bound in bounds.items() if bound is not None}
    if not all(isinstance(bound, (int, float)) for bound in given.values()):
        raise TypeError("a window is given in numbers: cycles, or the file's own ticks")
    if {"beginTime", "beginCycle"} <= given.keys() or {"endTime", "endCycle"} <= given.keys():
        raise ValueError("each end of a window is a time or a cycle, not both")
    return {"edge": "rising" if sample_on_posedge else "falling", **{key: _finite(at) for key, at in given.items()}}


def _finite(bound: float) -> float:
    """JSON has no infinity."""
    return max(-sys.float_info.max, min(bound, sys.float_info.max))
