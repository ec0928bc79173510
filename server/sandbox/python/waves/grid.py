"""What tables and diagrams show: the text of some signals at some moments."""

from bisect import bisect_right
from collections.abc import Mapping
from os.path import commonprefix
from typing import NamedTuple

from .loading import Dump
from .times import Moment, timing_of
from .values import format_sample, load_exact, radix_named
from .waveform import Waveform

# Of a window with an end, and of one without.
_MAX_MOMENTS = 1000
_DEFAULT_MOMENTS = 100
_MAX_SIGNALS = 64
_WINDOW_KEYS = ("begin_time", "end_time", "begin_cycle", "end_cycle", "sample_on_posedge")


class Lane(NamedTuple):
    name: str
    is_bit: bool
    cells: list[str]


class Grid(NamedTuple):
    heading: str
    lanes: list[Lane]
    # `times` and `cycles` have one more than the lanes if the window goes on.
    times: list[int | float]
    cycles: list[int] | None

    def __len__(self) -> int:
        return len(self.lanes[0].cells)

    def ending(self, shown: int) -> list[str]:
        """The line that ends a view of the first `shown` moments."""
        if not self.times:
            return ["The window is empty."]
        if shown >= len(self.times):
            return []
        start = f"begin_time={self.times[shown]}" if self.cycles is None else f"begin_cycle={self.cycles[shown]}"
        return [f"… there is more, from {start}"]


def grid_of_cycles(
    dump: Dump, paths: list[str], clock: str, radix: str | Mapping[str, str], window: Mapping[str, Moment | None]
) -> Grid:
    timing, most = _timing(dump, paths, window)
    waves = [load_exact(dump, path, clock, timing | {"maxSamples": most + 1}) for path in paths]
    radixes = [_radix_of(wave, radix) for wave in waves]
    rows = range(min(most, len(waves[0])))
    cells = [[format_sample(wave, at, each) for at in rows] for wave, each in zip(waves, radixes)]
    heading, lanes = _lanes(dump, waves, radixes, cells, f"at {waves[0]._sampling}")
    return Grid(heading, lanes, waves[0].time.tolist(), waves[0].clock.tolist())


def grid_of_changes(
    dump: Dump, paths: list[str], radix: str | Mapping[str, str], window: Mapping[str, Moment | None]
) -> Grid:
    timing, most = _timing(dump, paths, window)
    if timing.keys() & {"beginCycle", "endCycle"}:
        raise ValueError("a window of cycles needs a clock")
    timing |= {"edge": "change", "startsHeld": True, "maxSamples": most + 1}
    waves = [load_exact(dump, path, path, timing) for path in paths]
    radixes = [_radix_of(wave, radix) for wave in waves]
    begin = timing.get("beginTime", 0)
    times = sorted({max(time, begin) for wave in waves for time in wave.time})[: most + 1]
    cells = [[_held_text(wave, time, each) for time in times[:most]] for wave, each in zip(waves, radixes)]
    heading, lanes = _lanes(dump, waves, radixes, cells, "at each change, not to scale")
    return Grid(heading, lanes, times, None)


def _timing(dump: Dump, paths: list[str], window: Mapping[str, Moment | None]) -> tuple[dict[str, object], int]:
    if unknown := window.keys() - _WINDOW_KEYS:
        raise TypeError(f"there is no argument {unknown.pop()!r}; there are radix, {', '.join(_WINDOW_KEYS)}")
    if len(paths) > _MAX_SIGNALS:
        raise ValueError(f"{len(paths)} signals are too many to show; choose at most {_MAX_SIGNALS}")
    timing = timing_of(dump.timescale, **window)
    return timing, _MAX_MOMENTS if timing.keys() & {"endTime", "endCycle"} else _DEFAULT_MOMENTS


def _held_text(wave: Waveform, time: float, radix: str) -> str:
    at = bisect_right(wave.time, time) - 1
    if wave._is_event and (at < 0 or wave.time[at] != time):
        return "0"
    return "x" if at < 0 else format_sample(wave, at, radix)


def _radix_of(wave: Waveform, radix: str | Mapping[str, str]) -> str:
    """A dict's keys are paths, or their ends."""
    if not isinstance(radix, Mapping):
        return radix_named(radix)
    names = f".{wave.name}", f".{wave.name.rpartition('[')[0]}"
    return radix_named(next((own for key, own in radix.items() if any(n.endswith(f".{key}") for n in names)), "hex"))


def _lanes(
    dump: Dump, waves: list[Waveform], radixes: list[str], cells: list[list[str]], moments: str
) -> tuple[str, list[Lane]]:
    """The heading names the scope that the signals share, and the lanes leave it off."""
    scope = commonprefix([wave.name.removesuffix(wave._declared.name).split(".")[:-1] for wave in waves])
    prefix = "".join(f"{level}." for level in scope)
    usual = max(radixes, key=radixes.count)
    lanes = [
        Lane(wave.name.removeprefix(prefix) + f"({radix})" * (radix != usual), wave.width == 1, texts)
        for wave, radix, texts in zip(waves, radixes, cells)
    ]
    unit = f"; time in {dump.timescale}" if dump.timescale else ""
    return f"{prefix[:-1] or 'Signals'} {moments}; {usual}{unit}", lanes
