"""What a pattern found."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from .waveform import Waveform, array_of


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


class MatchResult:
    """Waveforms with one sample for each instance, at the cycle on which it started."""

    def __init__(
        self,
        start: Waveform,
        end: Waveform,
        duration: Waveform,
        status: Waveform,
        captures: dict[str, Waveform],
        warning: str | None,
    ) -> None:
        self.start = start
        self.end = end
        self.duration = duration
        self.status = status
        self.captures = captures
        self.warning = warning

    def __len__(self) -> int:
        return len(self.start)

    def __iter__(self) -> Iterator[Match]:
        for at, status in enumerate(self.status.value):
            captures = {name: wave.value[at] for name, wave in self.captures.items()}
            yield Match(self.start.value[at], self.end.value[at], self.duration.value[at], MatchStatus(status), captures)

    def __repr__(self) -> str:
        return f"MatchResult(total={len(self)}, ok={self.valid.value.sum()}, captures={list(self.captures)})"

    @property
    def valid(self) -> Waveform:
        return self.status == MatchStatus.OK

    def filter_valid(self) -> MatchResult:
        valid = self.valid
        fields = (wave.mask(valid) for wave in (self.start, self.end, self.duration, self.status))
        captures = {name: _retyped(wave.mask(valid)) for name, wave in self.captures.items()}
        return MatchResult(*fields, captures, self.warning)


def _retyped(capture: Waveform) -> Waveform:
    """Without its `None`s, a capture may be an array of numbers again."""
    if capture.width is None:
        capture.value = array_of(capture.value)
    return capture
