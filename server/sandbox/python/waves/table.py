"""A grid as a row for each cycle."""

from ..runtime.pages import MAX_PAGE_CHARS, page
from .grid import Grid

_UNCHANGED = "."


def tabulate(grid: Grid) -> str:
    columns = [
        ["cycle", *map(str, grid.cycles[: len(grid)])],
        ["time", *map(str, grid.times[: len(grid)])],
        *([lane.name, *_quiet(lane.cells)] for lane in grid.lanes),
    ]
    widths = [max(map(len, column)) for column in columns]
    names, *rows = (" ".join(map(str.ljust, cells, widths)).rstrip() for cells in zip(*columns))
    lines = [f"{grid.heading}; {_UNCHANGED} is unchanged", names]
    room = MAX_PAGE_CHARS - sum(map(len, lines))
    shown = 0
    # Even a row of very wide values is shown, or the next window would start where this one did.
    while shown < len(rows) and ((room := room - len(rows[shown]) - 1) > 0 or shown == 0):
        shown += 1
    return page("\n".join([*lines, *rows[:shown], *grid.ending(shown)]))


def _quiet(cells: list[str]) -> list[str]:
    return [_UNCHANGED if cell == above else cell for cell, above in zip(cells, [None, *cells])]
