"""Turns a run's value into a small piece of JSON."""

import math
from collections import deque
from collections.abc import Collection, Mapping, MappingView
from itertools import islice

from ..np.array import ndarray
from ..waves.match_result import MatchResult, MatchStatus
from ..waves.waveform import Waveform
from .pages import PageBudget

_LARGEST_EXACT = (1 << 53) - 1
_LONGEST_DECIMAL_BITS = 14_000
_DEEPEST = 6
# Nested containers together show this many times what one may.
_TOTAL_SHARE = 20


def cut(text: str, limit: int, length: int | None = None) -> str:
    """`length` is that of the whole, if `text` is only its start."""
    rest = (len(text) if length is None else length) - limit
    return text if rest <= 0 else f"{text[:limit]}… [truncated: {rest} more characters]"


class Summariser:
    def __init__(self, max_chars: int, max_items: int) -> None:
        self._max_chars = max_chars
        self._max_items = max_items
        self._items_left = _TOTAL_SHARE * max_items
        self._page_budget = PageBudget()

    def summarise(self, value: object, depth: int = 0) -> object:
        self._items_left -= 1
        match value:
            case None | bool():
                return value
            case int():
                # JSON readers round larger integers.
                return int(value) if abs(value) <= _LARGEST_EXACT else self._text(_digits(value))
            case float():
                return value if math.isfinite(value) else str(value)
            case str():
                return self._text(value)
            case Waveform():
                return self._waveform(value, depth)
            case ndarray():
                preview = self._preview(value, depth)
                return {"type": "ndarray", "shape": [len(value)], "dtype": value.dtype.name, "preview": preview}
            case MatchResult():
                return self._match_result(value, depth)
            case Mapping():
                return self._mapping(value, depth)
            case list() | tuple() | set() | frozenset() | deque() | MappingView():
                shown = self._preview(value, depth)
                return shown + [f"… {len(value) - len(shown)} more items"] * (len(shown) < len(value))
        return self._text(repr(value))

    def _text(self, text: str) -> str:
        self._items_left -= min(len(text), self._max_chars) // 20
        return cut(text, self._max_chars + self._page_budget.take(text))

    def _preview(self, values: Collection[object], depth: int) -> list[object]:
        first = islice(values, self._max_items if depth < _DEEPEST else 0)
        return [self.summarise(value, depth + 1) for value in first if self._items_left > 0]

    def _mapping(self, mapping: Mapping[object, object], depth: int) -> dict[str, object]:
        values = self._preview(mapping.values(), depth)
        shown = {self._text(str(key)): value for key, value in zip(mapping, values)}
        return shown | ({"…": f"{len(mapping) - len(values)} more items"} if len(values) < len(mapping) else {})

    def _waveform(self, wave: Waveform, depth: int) -> dict[str, object]:
        def ends(axis: ndarray) -> list[object] | None:
            return [self.summarise(axis[0]), self.summarise(axis[-1])] if len(axis) else None

        return {
            "type": "Waveform",
            "name": wave.name,
            "width": wave.width,
            "signed": wave.signed,
            "length": len(wave),
            "unknown": wave.unknown_count,
            "value_preview": self._preview(wave.value, depth),
            "clock_range": ends(wave.clock),
            "time_range": ends(wave.time),
        }

    def _match_result(self, result: MatchResult, depth: int) -> dict[str, object]:
        statuses = result.status.value.tolist()
        return {
            "type": "MatchResult",
            "total": len(result),
            **{status.name.lower(): statuses.count(status) for status in MatchStatus},
            "duration_preview": self._preview(result.duration.value, depth),
            "captures_keys": list(result.captures),
            **({"warning": result.warning} if result.warning else {}),
        }


def _digits(number: int) -> str:
    """Python refuses to write very long numbers in decimal."""
    return str(number) if number.bit_length() < _LONGEST_DECIMAL_BITS else hex(number)
