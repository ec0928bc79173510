"""The functions of `np` that sort, search and count."""

import builtins
import math
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import compress, pairwise

from .array import ArrayLike, asarray, is_scalar, make, ndarray
from .building import concatenate, linspace
from .dtypes import BOOL, FLOAT64, INT64
from .reducing import has_nan, max, min

__all__ = ["argsort", "bincount", "diff", "flatnonzero", "histogram", "nonzero", "searchsorted", "sort", "unique"]


def sort(a: ArrayLike, kind: str | None = None) -> ndarray:
    """Every sort is stable, whatever its `kind`."""
    values = asarray(a)
    return values[argsort(values, kind)] if has_nan(values) else make(sorted(values), values.dtype)


def argsort(a: ArrayLike, kind: str | None = None) -> ndarray:
    values = asarray(a)
    keys = [(True, 0) if value != value else (False, value) for value in values] if has_nan(values) else values.tolist()
    return make(sorted(range(len(keys)), key=keys.__getitem__), INT64)


def searchsorted(a: ArrayLike, v: ArrayLike, side: str = "left") -> ndarray | int:
    if side not in ("left", "right"):
        raise ValueError(f"side is 'left' or 'right', not {side!r}")
    ordered, search = asarray(a)._data, bisect_left if side == "left" else bisect_right
    return search(ordered, v) if is_scalar(v) else make((search(ordered, each) for each in asarray(v)), INT64)


def flatnonzero(a: ArrayLike) -> ndarray:
    values = asarray(a)
    return make(compress(range(len(values)), values._truth()), INT64)


def nonzero(a: ArrayLike) -> tuple[ndarray]:
    return (flatnonzero(a),)


def diff(a: ArrayLike, n: int = 1, prepend: ArrayLike | None = None, append: ArrayLike | None = None) -> ndarray:
    values = concatenate([part for part in (prepend, a, append) if part is not None])
    for _ in range(n):
        values = values[1:] != values[:-1] if values.dtype is BOOL else values[1:] - values[:-1]
    return values


def unique(
    ar: ArrayLike, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False
) -> ndarray | tuple[ndarray, ...]:
    values = asarray(ar)
    # Every NaN becomes the one object, which a dict then finds by identity.
    items = [math.nan if value != value else value for value in values] if has_nan(values) else values
    counts = Counter(items)
    distinct = sorted(counts.keys() - {math.nan}) + [math.nan] * (math.nan in counts)
    results = [make(distinct, values.dtype)]
    if return_index:
        firsts = dict(zip(items[::-1], reversed(range(len(values)))))
        results.append(make(map(firsts.get, distinct), INT64))
    if return_inverse:
        ranks = {value: rank for rank, value in enumerate(distinct)}
        results.append(make(map(ranks.get, items), INT64))
    if return_counts:
        results.append(make(map(counts.get, distinct), INT64))
    return tuple(results) if len(results) > 1 else results[0]


def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0) -> ndarray:
    values = asarray(x)
    if values.dtype.kind not in "biu" and (len(values) or isinstance(x, ndarray)):
        raise TypeError(f"bincount needs integers, not {values.dtype}")
    if len(values) and not 0 <= min(values) <= max(values) < 1 << 63:
        raise ValueError("bincount needs integers from 0 up to 2**63")
    totals = [0] * builtins.max(minlength, builtins.max(values, default=-1) + 1)
    amounts = Counter(values).items() if weights is None else zip(values, asarray(weights), strict=True)
    for value, amount in amounts:
        totals[value] += amount
    return make(totals, INT64 if weights is None else FLOAT64)


def histogram(
    a: ArrayLike, bins: int | ArrayLike = 10, range: tuple[float, float] | None = None, density: bool = False
) -> tuple[ndarray, ndarray]:
    values = asarray(a)
    if isinstance(bins, str):
        raise ValueError(f"np has no bins={bins!r}; give their number or their edges")
    edges = _even_edges(values, bins, range) if isinstance(bins, int) else asarray(bins)
    if any(low > high for low, high in pairwise(edges)):
        raise ValueError("the edges of bins must increase")
    ordered = sorted(
        value for value in (asarray(values, FLOAT64) if edges.dtype is FLOAT64 else values) if value == value
    )
    counts = diff(make([*searchsorted(ordered, edges[:-1]), bisect_right(ordered, edges[-1])], INT64))
    return (counts / diff(edges) / counts.sum() if density else counts), edges


def _even_edges(values: ndarray, bins: int, span: tuple[float, float] | None) -> ndarray:
    low, high = span or ((min(values), max(values)) if len(values) else (0, 1))
    if bins < 1 or low > high or not math.isfinite(high - low):
        raise ValueError(f"{bins} bins cannot cover the range from {low} to {high}")
    edges = linspace(low - 0.5, high + 0.5, bins + 1) if low == high else linspace(low, high, bins + 1)
    if any(left >= right for left, right in pairwise(edges)):
        raise ValueError(f"the range from {low} to {high} is too narrow for {bins} bins of reals")
    return edges
