"""What a pattern found."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ..np.array import make, ndarray
from .operators import array_of
from .waveform import Waveform


class MatchStatus(IntEnum):
    OK = 0
    TIMEOUT = 1
    REQUIRE_VIOLATED = 2


class Match(NamedTuple):
    start: int
    end: int
    duration: int
    status: MatchStatus
    captures: dict[str, object]


class Capture(Waveform):
    """It has the type of its `source`, if there is just one and every instance reached it."""

    def __init__(self, values: list[object], clock: ndarray, time: ndarray, name: str, source: Waveform | None) -> None:
        self._source = source
        if source is None or None in values:
            super().__init__(array_of(values), clock, time, name=name)
        else:
            super().__init__(make(values, source.value.dtype), clock, time, source.width, source.signed, name)

    def _keep(self, chosen: Waveform) -> Capture:
        kept = self.mask(chosen)
        capture = Capture(kept.value.tolist(), kept.clock, kept.time, self.name, self._source)
        capture._sampling = self._sampling
        return capture


class Captures(dict[str, Capture]):
    """Lists the captures that some instance reached, as wavekit does. The others can still be looked up."""

    def __init__(self, every: dict[str, Capture]) -> None:
        reached = (name for name, wave in every.items() if not len(wave) or any(v is not None for v in wave.value))
        super().__init__((name, every[name]) for name in reached)
        self._every = every

    def __missing__(self, name: str) -> Capture:
        return self._every[name]


class MatchResult:
    """Waveforms with one sample for each instance, at the cycle on which it started."""

    def __init__(
        self,
        start: Waveform,
        end: Waveform,
        duration: Waveform,
        status: Waveform,
        captures: dict[str, Capture],
        shared_events: int,
    ) -> None:
        self.start = start
        self.end = end
        self.duration = duration
        self.status = status
        self.captures = Captures(captures)
        self._shared_events = shared_events

    def __len__(self) -> int:
        return len(self.start)

    def __iter__(self) -> Iterator[Match]:
        for at, status in enumerate(self.status.value):
            captures = {name: wave.value[at] for name, wave in self.captures._every.items()}
            yield Match(
                self.start.value[at], self.end.value[at], self.duration.value[at], MatchStatus(status), captures
            )

    def __repr__(self) -> str:
        return f"MatchResult(total={len(self)}, ok={self.valid.value.sum()}, captures={list(self.captures)})"

    @property
    def valid(self) -> Waveform:
        return self.status == MatchStatus.OK

    @property
    def warning(self) -> str | None:
        if not self._shared_events:
            return None
        return (
            f"overlapping requests shared a response {self._shared_events} times; "
            "if each has its own, give that wait a channel=, so that the oldest takes it"
        )

    def filter_valid(self) -> MatchResult:
        valid = self.valid
        fields = (wave.mask(valid) for wave in (self.start, self.end, self.duration, self.status))
        captures = {name: wave._keep(valid) for name, wave in self.captures._every.items()}
        return MatchResult(*fields, captures, self._shared_events)
