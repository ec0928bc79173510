"""A grid as a timing diagram in SVG."""

import re
from itertools import accumulate

from .drawing import column_widths, ruler, rulers, stretches
from .grid import Grid, Lane

# In pixels. A character's room is a little more than a 12-pixel monospace font needs.
_CHAR = 8
_ROW = 26
_TRACE = 16
_SLOPE = 3
_KNOWN, _X, _Z = "#1a7f37", "#cf222e", "#9a6700"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def draw_svg(grid: Grid) -> str:
    widths, columns = [width + 1 for width in column_widths(grid)], range(len(grid))
    margin = _CHAR * (max(len("cycle"), *(len(lane.name) for lane in grid.lanes)) + 2)
    lefts = list(accumulate((_CHAR * width for width in widths), initial=margin))
    marks, ending = rulers(grid), grid.ending(len(grid))
    first_lane, end = 1 + len(marks), 1 + len(marks) + len(grid.lanes)
    names = [grid.heading, *marks, *(lane.name for lane in grid.lanes), *ending]
    shapes = [f'<path d="M{left} {_ROW * first_lane}V{_ROW * end}" stroke="#ddd"/>' for left in lefts]
    shapes += [_text(_CHAR, row, name) for row, name in enumerate(names)]
    right = max(lefts[-1], _CHAR * (len(grid.heading) + 1))
    for row, numbers in enumerate(marks.values(), 1):
        for mark in re.finditer(r"\S+", ruler(numbers, widths, columns)):
            shapes.append(_text(margin + _CHAR * mark.start(), row, mark[0]))
            right = max(right, margin + _CHAR * mark.end())
    for row, lane in enumerate(grid.lanes, first_lane):
        shapes += _trace(lane, row, lefts)
    width, height = right + _CHAR, _ROW * len(names) + _CHAR
    size = f'width="{width}" height="{height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
    font = 'font-family="monospace" font-size="12"'
    return "\n".join([f"{opening} {font}>", f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])


def _text(left: int, row: int, text: str) -> str:
    shown = "".join(each if each.isprintable() else "?" for each in text).translate(_ENTITIES)
    return f'<text x="{left}" y="{_ROW * row + _TRACE + 1}">{shown}</text>'


def _trace(lane: Lane, row: int, lefts: list[int]) -> list[str]:
    top = _ROW * row + (_ROW - _TRACE) // 2
    middle, bottom = top + _TRACE // 2, top + _TRACE
    shapes, height = [], None
    for text, columns in stretches(lane, range(len(lane.cells))):
        left, right = lefts[columns.start], lefts[columns.stop]
        colour = _KNOWN if not re.fullmatch(r"[\da-fxzXZ]*[xzXZ][\da-f]*", text) else _X if "x" in text.lower() else _Z
        if lane.is_bit:
            before, height = height, {"0": bottom, "1": top}.get(text, middle)
            outline = f"M{left} {before or height}V{height}H{right}"
        else:
            outline = f"M{left} {middle}L{left + _SLOPE} {top}H{right - _SLOPE}L{right} {middle}"
            outline += f"L{right - _SLOPE} {bottom}H{left + _SLOPE}Z"
            shapes.append(_text(left + 2 * _SLOPE, row, text))
        shapes.append(f'<path d="{outline}" fill="none" stroke="{colour}"/>')
    return shapes
