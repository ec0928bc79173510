"""Arrays as numpy prints them by default."""

import math

from .dtypes import BOOL, FLOAT64, INT64, DType, Storage

_LINE_WIDTH = 75
_LONGEST_IN_FULL = 1000
_SHOWN_AT_EACH_END = 3
_DIGITS = 8


def format_array(data: Storage, dtype: DType, as_repr: bool) -> str:
    is_cut = len(data) > _LONGEST_IN_FULL
    shown = [*data[:_SHOWN_AT_EACH_END], *data[-_SHOWN_AT_EACH_END:]] if is_cut else list(data)
    words = _format_elements(shown, dtype)
    if is_cut:
        words.insert(_SHOWN_AT_EACH_END, "...")
    if not as_repr:
        return _wrap(words, "[", " ", _LINE_WIDTH - 1) + "]"
    text = _wrap(words, "array([", ", ", _LINE_WIDTH - 2) + "]"
    extras = [f"shape=({len(data)},)"] if is_cut else []
    if not shown or dtype not in (BOOL, INT64, FLOAT64):
        extras.append(f"dtype={dtype}")
    if not extras:
        return text + ")"
    tail = ", ".join(extras) + ")"
    fits = len(text.rpartition("\n")[2]) + len(tail) + 2 <= _LINE_WIDTH
    return f"{text}, {tail}" if fits else f"{text},\n      {tail}"


def _wrap(words: list[str], opening: str, separator: str, width: int) -> str:
    lines = [opening + "".join(words[:1])]
    for word in words[1:]:
        lines[-1] += separator
        if len(lines[-1]) + len(word) > width:
            lines[-1:] = [lines[-1].rstrip(), " " * len(opening)]
        lines[-1] += word
    return "\n".join(lines)


def _format_elements(values: list[object], dtype: DType) -> list[str]:
    words = _format_reals(values) if dtype is FLOAT64 else list(map(repr, values))
    width = 5 if dtype is BOOL else max(map(len, words), default=0) if dtype.typecode else 0
    return [word.rjust(width) for word in words]


def _format_reals(values: list[float]) -> list[str]:
    """All with their points in one column, and with exponents if the sizes call for it."""
    sizes = [abs(value) for value in values if value and math.isfinite(value)]
    scientific = bool(sizes) and (max(sizes) >= 1e8 or min(sizes) < 1e-4 or max(sizes) / min(sizes) > 1000)
    parts = [_split_real(value, scientific) for value in values if math.isfinite(value)]
    digits = max((len(fraction) for _, fraction, _ in parts), default=0)
    finite = (
        f"{whole}.{fraction.ljust(digits, '0' if scientific else ' ')}{power}" for whole, fraction, power in parts
    )
    return [next(finite) if math.isfinite(value) else repr(value) for value in values]


def _split_real(value: float, scientific: bool) -> tuple[str, str, str]:
    number, letter, exponent = format(value, f".{_DIGITS}{'e' if scientific else 'f'}").partition("e")
    whole, _, fraction = number.partition(".")
    return whole, fraction.rstrip("0"), letter + exponent
