"""The functions of `np` that reduce an array to numbers. Those are Python's own `int`, `float` and `bool`."""

import builtins
import math
import operator
from collections.abc import Callable, Iterable
from itertools import accumulate

from .array import ArrayLike, asarray, is_scalar, make, ndarray
from .dtypes import BOOL, FLOAT64, INT64, UINT64, DType, Scalar

__all__ = [
    *("all", "any", "argmax", "argmin", "array_equal", "count_nonzero", "cumsum", "max", "mean", "median", "min"),
    *("percentile", "ptp", "quantile", "std", "sum", "var"),
]


def _along(a: ArrayLike, axis: int | None) -> ndarray:
    if axis not in (None, 0, -1):
        raise ValueError(f"there is no axis {axis}: np is a one-dimensional subset of numpy")
    return asarray(a)


def _sum_type(dtype: DType) -> DType:
    return {"b": INT64, "i": INT64, "u": UINT64}.get(dtype.kind, dtype)


def sum(a: ArrayLike, axis: int | None = None, dtype: object = None) -> Scalar:
    values = asarray(_along(a, axis), dtype)
    result = _sum_type(values.dtype) if dtype is None else values.dtype
    total = builtins.sum(values)
    return result.wrap(total) if result.is_integer else result(total)


def cumsum(a: ArrayLike, axis: int | None = None, dtype: object = None) -> ndarray:
    values = asarray(_along(a, axis), dtype)
    result = _sum_type(values.dtype) if dtype is None else values.dtype
    return ndarray(result.pack_wrapping(lambda: accumulate(values)), result)


def mean(a: ArrayLike, axis: int | None = None) -> float:
    values = _along(a, axis)
    return builtins.sum(values) / len(values) if len(values) else math.nan


def var(a: ArrayLike, axis: int | None = None, ddof: int = 0) -> float:
    values = asarray(_along(a, axis), FLOAT64)
    if len(values) <= ddof:
        return math.nan
    deviations = values - mean(values)
    return builtins.sum(deviations * deviations) / (len(values) - ddof)


def std(a: ArrayLike, axis: int | None = None, ddof: int = 0) -> float:
    return math.sqrt(var(a, axis, ddof))


def _extreme(choose: Callable[[Iterable[Scalar]], Scalar], values: ndarray) -> Scalar:
    if not len(values):
        raise ValueError(f"an empty array has no {choose.__name__}imum")
    return math.nan if has_nan(values) else choose(values)


def _position_of(value: Scalar, values: ndarray) -> int:
    return operator.indexOf(values, value) if value == value else operator.indexOf(values != values, True)


def has_nan(values: ndarray) -> bool:
    return values.dtype is FLOAT64 and builtins.any(map(math.isnan, values))


def min(a: ArrayLike, axis: int | None = None) -> Scalar:
    return _extreme(builtins.min, _along(a, axis))


def max(a: ArrayLike, axis: int | None = None) -> Scalar:
    return _extreme(builtins.max, _along(a, axis))


def argmin(a: ArrayLike, axis: int | None = None) -> int:
    return _position_of(min(a, axis), asarray(a))


def argmax(a: ArrayLike, axis: int | None = None) -> int:
    return _position_of(max(a, axis), asarray(a))


def ptp(a: ArrayLike) -> Scalar:
    return (asarray(max(a), asarray(a).dtype) - min(a))[0]


def any(a: ArrayLike, axis: int | None = None) -> bool:
    return builtins.any(_along(a, axis))


def all(a: ArrayLike, axis: int | None = None) -> bool:
    return builtins.all(_along(a, axis))


def count_nonzero(a: ArrayLike, axis: int | None = None) -> int:
    return _along(a, axis)._truth().count(1)


def array_equal(a1: ArrayLike, a2: ArrayLike) -> bool:
    first, second = asarray(a1), asarray(a2)
    return len(first) == len(second) and all(first == second)


def median(a: ArrayLike, axis: int | None = None) -> float:
    values = _along(a, axis)
    middle = sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1]
    return math.nan if has_nan(values) else mean(make(middle, FLOAT64))


def percentile(a: ArrayLike, q: ArrayLike, axis: int | None = None, method: str = "linear") -> ndarray | float:
    return quantile(a, q / 100 if is_scalar(q) else asarray(q) / 100, axis, method)


_RANK_ROUNDING: dict[str, Callable[[float], float]] = {
    "linear": float,
    "lower": math.floor,
    "higher": math.ceil,
    "nearest": round,
}


def quantile(a: ArrayLike, q: ArrayLike, axis: int | None = None, method: str = "linear") -> ndarray | float:
    values, shares = _along(a, axis), asarray(q)
    if method not in _RANK_ROUNDING:
        raise ValueError(f"np has no method {method!r}; it has {', '.join(_RANK_ROUNDING)}")
    if not all((shares >= 0) & (shares <= 1)):
        raise ValueError("a percentile lies between 0 and 100, and a quantile between 0 and 1")
    if values.dtype is BOOL and method == "linear":
        raise TypeError("booleans cannot be interpolated; use astype(int)")
    if not len(values):
        raise IndexError("an empty array has no percentiles")
    ordered = [math.nan] if has_nan(values) else sorted(values)
    ranks = (_RANK_ROUNDING[method](share * (len(ordered) - 1)) for share in shares)
    if method == "linear":
        found = make((_interpolate(ordered, rank) for rank in ranks), FLOAT64)
    else:
        found = make((ordered[rank] for rank in ranks), values.dtype)
    return found[0] if is_scalar(q) else found


def _interpolate(ordered: list[float], rank: float) -> float:
    below, above, share = ordered[int(rank)], ordered[builtins.min(int(rank) + 1, len(ordered) - 1)], rank % 1
    return below + (above - below) * share if share < 0.5 else above - (above - below) * (1 - share)
