"""Describes a sequence of events. The engine does the matching, and calls back only for Python functions."""

from collections.abc import Callable, Hashable, Iterable
from itertools import batched
from typing import Self

from ..np.array import asarray, from_bytes, ndarray
from ..np.dtypes import INT32, INT64, UINT64
from ..runtime.bridge import call
from .match_result import Capture, MatchResult
from .times import window
from .waveform import Waveform

type Captures = dict[str, object]
type Function = Callable[[int, Captures], object]
type Condition = Waveform | Function | bool
type Step = dict[str, object]

_FAILED = -1


class PatternError(ValueError):
    """A pattern that cannot be matched."""


class Pattern:
    """Each method adds to this pattern and returns it."""

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._timeout: int | None = None

    def _add(self, kind: str, **fields: object) -> Self:
        self._steps.append({"kind": kind, **fields})
        return self

    def wait(self, cond: Condition, guard: Condition | None = None, channel: Hashable | Function = None) -> Self:
        return self._add("wait", condition=cond, guard=guard, channel=channel)

    def delay(self, n: int | Function, guard: Condition | None = None) -> Self:
        return self._add("delay", count=n, guard=guard)

    def capture(self, name: str, signal: Waveform | Function) -> Self:
        if not (isinstance(name, str) and (isinstance(signal, Waveform) or callable(signal))):
            raise TypeError("capture needs a name, then a waveform or a function (index, captures)")
        return self._add("capture", capture=(name, signal))

    def require(self, cond: Condition) -> Self:
        return self._add("require", condition=cond)

    def branch(self, cond: Condition, true_body: Pattern | None = None, false_body: Pattern | None = None) -> Self:
        return self._add("branch", condition=cond, ifTrue=_steps_of(true_body), ifFalse=_steps_of(false_body))

    def repeat(self, body: Pattern, n: int | Function) -> Self:
        return self._add("repeat", body=_steps_of(body), count=n)

    def loop(self, body: Pattern, *, until: Condition | None = None, when: Condition | None = None) -> Self:
        if (until is None) == (when is None):
            raise ValueError("loop needs exactly one of until= and when=")
        kind, condition = ("until", until) if when is None else ("while", when)
        return self._add(kind, body=_steps_of(body), condition=condition)

    def timeout(self, max_cycles: int) -> Self:
        if _count(max_cycles) < 1:
            raise ValueError("a timeout is at least 1 cycle")
        self._timeout = int(max_cycles)
        return self

    def match(self, start_cycle: int | None = None, end_cycle: int | None = None) -> MatchResult:
        return _Match(self._steps).run(self._timeout, start_cycle, end_cycle)


def _steps_of(body: Pattern | None) -> list[Step]:
    if not (body is None or isinstance(body, Pattern)):
        raise TypeError(f"a body is a Pattern, not {type(body).__name__}")
    return [] if body is None else list(body._steps)


def _count(value: object) -> int:
    if not isinstance(value, (int, float)) or value < 0 or value % 1:
        raise ValueError(f"a count is a whole number from 0 up, or a function that returns one; not {value!r}")
    return int(value)


class _Match:
    """One run of a pattern. It numbers the waveforms, functions, channels and captures for the engine."""

    def __init__(self, steps: list[Step]) -> None:
        self._axis: Waveform | None = None
        self._truths: list[bytearray] = []
        self._functions: list[Callable[[int, Captures], int]] = []
        self._channels: dict[Hashable, int] = {}
        self._sources: list[tuple[str, Waveform | Function]] = []
        self._captures: dict[int, Captures] = {}
        self._failure: BaseException | None = None
        self._steps = self._encode(steps)

    def run(self, timeout: int | None, start_cycle: int | None, end_cycle: int | None) -> MatchResult:
        if self._axis is None:
            raise PatternError("a pattern needs a waveform among its conditions or captures, to give it its cycles")
        scanned = window(self._axis.clock, start_cycle, end_cycle)
        limit = {} if timeout is None else {"timeout": timeout}
        pattern = {"steps": self._steps, "waves": self._truths, "from": scanned.start, "to": scanned.stop, **limit}
        cycles, times = asarray(self._axis.clock, INT64), self._axis.time
        times = times if times.dtype.itemsize == 8 and times.dtype.typecode else asarray(times, INT64)
        plain = self._plain_captures()
        axis = {"cycles": bytes(cycles._data), "times": bytes(times._data)}
        try:
            table = call("match", self._call, pattern=pattern, plainCaptures=list(plain.values()), **axis)
        except ValueError as error:
            raise PatternError(error) from None
        if self._failure is not None:
            raise self._failure
        self._record(from_bytes(table["captured"], INT32))
        start = from_bytes(table["start"], INT64)
        row_axis = asarray(start, UINT64), from_bytes(table["startTime"], times.dtype)
        fields = {name: from_bytes(table[name], INT64) for name in ("start", "end", "duration")}
        fields["status"] = from_bytes(table["status"], INT32)
        samples = {name: from_bytes(raw, INT32) for name, raw in zip(plain, table["plainSamples"])}
        captures = {name: self._capture(name, samples.get(name), *row_axis) for name in self._signals_by_name()}
        waves = [Waveform(values, *row_axis, name=name) for name, values in fields.items()]
        for wave in (*waves, *captures.values()):
            wave._sampling = self._axis._sampling
        return MatchResult(*waves, captures, table["sharedEvents"])

    def _encode(self, steps: list[Step]) -> list[Step]:
        return [{key: self._field(key, value) for key, value in step.items() if value is not None} for step in steps]

    def _field(self, key: str, value: object) -> object:
        match key:
            case "condition" | "guard" if isinstance(value, Waveform):
                self._truths.append(self._on_axis(value).value._truth())
                return {"wave": len(self._truths) - 1}
            case "condition" | "guard":
                if not (callable(value) or isinstance(value, int)):
                    raise TypeError(
                        f"a condition is a waveform or a function (index, captures), not {type(value).__name__}"
                    )
                return self._operand(value, lambda result: 1 if result else 0)
            case "count":
                return self._operand(value, _count)
            case "channel":
                return self._operand(value, lambda name: self._channels.setdefault(name, len(self._channels)))
            case "capture":
                if isinstance(value[1], Waveform):
                    self._on_axis(value[1])
                self._sources.append(value)
                return len(self._sources) - 1
        return value if key == "kind" else self._encode(value)

    def _operand(self, value: object, to_number: Callable[[object], int]) -> dict[str, int]:
        if not callable(value):
            return {"constant": to_number(value)}
        self._functions.append(lambda index, captures: to_number(value(index, captures)))
        return {"call": len(self._functions) - 1}

    def _on_axis(self, wave: Waveform) -> Waveform:
        if self._axis is None:
            self._axis = wave
        elif wave.clock is not self._axis.clock and bytes(wave.clock._data) != bytes(self._axis.clock._data):
            raise PatternError("a pattern's waveforms must share their cycles; load them with one clock and window")
        else:
            self._axis._check_aligned(wave)
        return wave

    def _call(self, function: int, index: int, instance: int, captured: str) -> int:
        """An exception is kept and raised later: Pyodide would print one that crossed into JavaScript."""
        try:
            if captured:
                self._record(map(int, captured.split(",")))
            return self._functions[function](index, self._captures.get(instance, {}))
        except BaseException as failure:
            self._failure = failure
            return _FAILED

    def _record(self, triples: Iterable[int]) -> None:
        for instance, source, index in batched(triples, 3):
            name, signal = self._sources[source]
            captures = self._captures.setdefault(instance, {})
            value = signal.value[index] if isinstance(signal, Waveform) else signal(index, captures)
            if name.endswith("[]"):
                captures.setdefault(name[:-2], []).append(value)
            else:
                captures[name] = value

    def _signals_by_name(self) -> dict[str, list[Waveform | Function]]:
        signals: dict[str, list[Waveform | Function]] = {}
        for name, signal in self._sources:
            signals.setdefault(name.removesuffix("[]"), []).append(signal)
        return signals

    def _plain_captures(self) -> dict[str, int]:
        """The captures that can be looked up in bulk afterwards, with their numbers."""
        if self._functions or any(callable(signal) for _, signal in self._sources):
            return {}
        signals = self._signals_by_name()
        return {name: at for at, (name, _) in enumerate(self._sources) if len(signals.get(name, ())) == 1}

    def _capture(self, name: str, samples: ndarray | None, clock: ndarray, time: ndarray) -> Capture:
        first, *others = self._signals_by_name()[name]
        is_single = isinstance(first, Waveform) and not others and any(given == name for given, _ in self._sources)
        if samples is None:
            values = [self._captures.get(instance, {}).get(name) for instance in range(len(clock))]
        else:
            data = first.value._data
            values = [None if at < 0 else data[at] for at in samples]
        return Capture(values, clock, time, name, first if is_single else None)
