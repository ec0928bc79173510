"""A grid as a timing diagram in text."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..runtime.pages import MAX_PAGE_CHARS, page
from .grid import Grid, Lane

_LINE_CHARS = 120
_MIN_COLUMN_CHARS = 2
_LEVELS = {"0": "_", "1": "‾"}
_EDGES = {("0", "1"): "/", ("1", "0"): "\\"}


class Stretch(NamedTuple):
    """Neighbouring columns in which a lane has one value."""

    text: str
    columns: range


def stretches(lane: Lane, columns: range) -> Iterator[Stretch]:
    for text, same in groupby(columns, lane.cells.__getitem__):
        found = list(same)
        yield Stretch(text, range(found[0], found[-1] + 1))


def column_widths(grid: Grid) -> list[int]:
    """In characters. Each column has room for the values that begin in it, and for its time if there is no clock."""
    widths = [_MIN_COLUMN_CHARS] * len(grid)
    if grid.cycles is None:
        widths = [len(str(time)) + 1 for time in grid.times[: len(grid)]]
    for lane in grid.lanes:
        for text, columns in stretches(lane, range(len(grid))):
            widths[columns[0]] = max(widths[columns[0]], len(text) + 1)
    return widths


def ruler(marks: list[int | float], widths: list[int], columns: range) -> str:
    """A mark is left out where the one before it reaches into its column."""
    line, start = "", 0
    for at in columns:
        if len(line) <= start:
            line = f"{line.ljust(start)}{marks[at]} "
        start += widths[at]
    return line.rstrip()


def rulers(grid: Grid) -> dict[str, list[int | float]]:
    return {"time": grid.times} if grid.cycles is None else {"cycle": grid.cycles, "time": grid.times}


def draw_text(grid: Grid) -> str:
    margin = max(len("cycle"), *(len(lane.name) for lane in grid.lanes)) + 1
    widths = column_widths(grid)
    lines, shown = [grid.heading], 0
    for columns in _bands(grid, widths, max(_LINE_CHARS - margin, _LINE_CHARS // 2)):
        band = [(name, ruler(marks, widths, columns)) for name, marks in rulers(grid).items()]
        band += [(lane.name, _trace(lane, widths, columns)) for lane in grid.lanes]
        added = [""] * bool(shown) + [(name.ljust(margin) + line).rstrip() for name, line in band]
        if shown and sum(len(line) + 1 for line in lines + added) > MAX_PAGE_CHARS:
            break
        lines, shown = lines + added, columns.stop
    return page("\n".join(lines + grid.ending(shown)))


def _bands(grid: Grid, widths: list[int], room: int) -> Iterator[range]:
    """Splits the columns into lines. Every value begins anew in a line's first column, which is widened for that."""
    start = used = 0
    for at in range(len(grid)):
        if at > start and used + widths[at] > room:
            yield range(start, at)
            start, used = at, 0
            widths[at] = max(widths[at], *(len(lane.cells[at]) + 1 for lane in grid.lanes))
        used += widths[at]
    if len(grid):
        yield range(start, len(grid))


def _trace(lane: Lane, widths: list[int], columns: range) -> str:
    line = ""
    for text, own in stretches(lane, columns):
        size = sum(widths[own.start : own.stop])
        before = lane.cells[own.start - 1] if own.start else text
        if lane.is_bit:
            level = _LEVELS.get(text, text)
            line += _EDGES.get((before, text), level) + level * (size - 1)
        else:
            line += f"{' ' if before == text else '|'}{text}".ljust(size)
    return line
