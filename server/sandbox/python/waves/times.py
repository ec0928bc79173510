"""Times with units, windows, and what a waveform was sampled on."""

import math
import re
import sys
from fractions import Fraction
from typing import NamedTuple

from ..np import ordering
from ..np.array import ndarray

# In the file's ticks, or with a unit.
type Moment = int | float | str

_POWERS = {"s": 0, "ms": 3, "us": 6, "µs": 6, "μs": 6, "ns": 9, "ps": 12, "fs": 15, "as": 18, "zs": 21}
_DURATION = re.compile(rf"(\d[\d_]*\.?\d*(?:e[+-]?\d\d?)?|\.\d+)\s*({'|'.join(_POWERS)})(?:ec)?", re.IGNORECASE)


class Sampling(NamedTuple):
    clock: str
    # The same for all of a clock's names within one dump.
    net: object
    edge: str
    timescale: str | None

    def __str__(self) -> str:
        return f"the changes of {self.clock}" if self.edge == "change" else f"the {self.edge} edge of {self.clock}"

    def is_like(self, other: Sampling) -> bool:
        return self.edge == other.edge and (self.clock == other.clock or self.net == other.net)


def to_ticks(time: Moment | None, timescale: str | None) -> int | float | None:
    if not isinstance(time, str):
        return time
    seconds, tick = _seconds(time), _seconds(timescale or "")
    if seconds is None:
        raise ValueError(f"{time!r} is no time; give the file's ticks as a number, or a unit too, as in '10us'")
    if not tick:
        raise ValueError(f"{time!r} has a unit, but the $timescale is not known; give the file's ticks as a number")
    ticks = seconds / tick
    return int(ticks) if ticks.is_integer() else float(ticks)


def _seconds(text: str) -> Fraction | None:
    found = _DURATION.fullmatch(text.strip())
    return found and Fraction(found[1].replace("_", "")) / 10 ** _POWERS[found[2].lower()]


def parse_ticks(text: str) -> int | float:
    """The engine sends times as text, since they may be too large for JSON's numbers."""
    return int(text) if text.isdigit() else float(text)


def timing_of(
    timescale: str | None,
    sample_on_posedge: bool = False,
    begin_time: Moment | None = None,
    end_time: Moment | None = None,
    begin_cycle: int | None = None,
    end_cycle: int | None = None,
) -> dict[str, object]:
    """The engine's `Timing`."""
    begin_time, end_time = to_ticks(begin_time, timescale), to_ticks(end_time, timescale)
    bounds = {"beginTime": begin_time, "endTime": end_time, "beginCycle": begin_cycle, "endCycle": end_cycle}
    given = {key: bound for key, bound in bounds.items() if bound is not None}
    if not all(isinstance(bound, (int, float)) and not math.isnan(bound) for bound in given.values()):
        raise TypeError("a window is given in cycles, in the file's own ticks, or in times such as '10us'")
    if {"beginTime", "beginCycle"} <= given.keys() or {"endTime", "endCycle"} <= given.keys():
        raise ValueError("each end of a window is a time or a cycle, not both: they are mutually exclusive")
    return {"edge": "rising" if sample_on_posedge else "falling", **{key: _finite(at) for key, at in given.items()}}


def _finite(bound: float) -> float:
    """JSON has no infinity."""
    return max(-sys.float_info.max, min(bound, sys.float_info.max))


def window(axis: ndarray, begin: float | None, end: float | None, include_end: bool = False) -> slice:
    first = 0 if begin is None else ordering.searchsorted(axis, begin)
    return slice(
        first, len(axis) if end is None else ordering.searchsorted(axis, end, "right" if include_end else "left")
    )
