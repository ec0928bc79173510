"""The functions of `np` that make arrays, or work element by element."""

import builtins
import math
import operator
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import chain, repeat

from . import dtypes
from .array import ArrayLike, asarray, common_length, common_type, is_scalar, make, ndarray, spread
from .dtypes import BOOL, FLOAT64, INT64, OBJECT, Scalar

__all__ = [
    *("abs", "append", "arange", "array", "asarray", "ceil", "clip", "concatenate", "floor", "full", "isin", "isnan"),
    *("linspace", "log2", "logical_and", "logical_not", "logical_or", "maximum", "minimum", "ones", "roll", "round"),
    *("allclose", "isclose", "sqrt", "square", "where", "zeros", "zeros_like"),
]


def array(object: ArrayLike, dtype: object = None) -> ndarray:
    return asarray(object, dtype).copy()


def arange(start: float, stop: float | None = None, step: float = 1, dtype: object = None) -> ndarray:
    if stop is None:
        start, stop = 0, start
    if all(isinstance(bound, int) for bound in (start, stop, step)):
        return asarray(make(range(start, stop, step), INT64), dtype)
    stride = float(start + step) - start
    return asarray(make((start + at * stride for at in range(math.ceil((stop - start) / step))), FLOAT64), dtype)


def linspace(start: float, stop: float, num: int = 50) -> ndarray:
    if num < 2:
        return full(num, float(start))
    step = (float(stop) - float(start)) / (num - 1)
    return make([*(at * step + start for at in range(num - 1)), stop], FLOAT64)


def full(shape: int | tuple[int], fill_value: Scalar, dtype: object = None) -> ndarray:
    sizes = (shape,) if isinstance(shape, int) else shape
    if len(sizes) != 1 or sizes[0] < 0:
        raise ValueError(f"np is a one-dimensional subset of numpy, and has no shape {shape}")
    one = asarray(fill_value, dtype)
    return make(repeat(one[0], sizes[0]), one.dtype)


def zeros(shape: int | tuple[int], dtype: object = float) -> ndarray:
    return full(shape, 0, dtype)


def ones(shape: int | tuple[int], dtype: object = float) -> ndarray:
    return full(shape, 1, dtype)


def zeros_like(a: ArrayLike, dtype: object = None) -> ndarray:
    return full(len(asarray(a)), 0, dtype or asarray(a).dtype)


def concatenate(arrays: Iterable[ArrayLike]) -> ndarray:
    parts = list(map(asarray, arrays))
    if not parts:
        raise ValueError("concatenate needs at least one array")
    dtype = reduce(dtypes.promote, (part.dtype for part in parts))
    return make(chain.from_iterable(asarray(part, dtype) for part in parts), dtype)


def append(arr: ArrayLike, values: ArrayLike) -> ndarray:
    return concatenate([arr, values])


def roll(a: ArrayLike, shift: int) -> ndarray:
    values = asarray(a)
    cut = -shift % (len(values) or 1)
    return concatenate([values[cut:], values[:cut]])


def where(condition: ArrayLike, x: ArrayLike | None = None, y: ArrayLike | None = None) -> ndarray | tuple[ndarray]:
    chosen = asarray(condition, BOOL)
    if x is None and y is None:
        return chosen.nonzero()
    return _element_wise(lambda first, second, test: first if test else second, x, y, chosen)


def minimum(x1: ArrayLike, x2: ArrayLike) -> ndarray | Scalar:
    return _element_wise(lambda first, second: first if first <= second or first != first else second, x1, x2)


def maximum(x1: ArrayLike, x2: ArrayLike) -> ndarray | Scalar:
    return _element_wise(lambda first, second: first if first >= second or first != first else second, x1, x2)


def clip(a: ArrayLike, a_min: float | None = None, a_max: float | None = None) -> ndarray | Scalar:
    raised = a if a_min is None else maximum(a, a_min)
    return raised if a_max is None else minimum(raised, a_max)


def _element_wise(function: Callable[..., object], x: ArrayLike, y: ArrayLike, *more: ndarray) -> ndarray | Scalar:
    """Calls `function` with the elements of `x` and `y`, in their common type, and then those of `more`."""
    sides = [side if is_scalar(side) else asarray(side) for side in (x, y)]
    dtype = common_type(*sides)
    arrays = [*(asarray(side, dtype) for side in sides), *more]
    length = common_length(*map(len, arrays))
    result = make(map(function, *(spread(each, length) for each in arrays)), dtype)
    return result[0] if is_scalar(x) and is_scalar(y) and not more else result


def _unary(function: Callable[[ndarray], ndarray]) -> Callable[[ArrayLike], ndarray | Scalar]:
    return lambda x: function(asarray(x))[0] if is_scalar(x) else function(asarray(x))


def _to_reals(function: Callable[[float], float]) -> Callable[[ArrayLike], ndarray | Scalar]:
    return _unary(lambda values: make(map(function, values), FLOAT64))


def _rounding(function: Callable[[float], int]) -> Callable[[ArrayLike], ndarray | Scalar]:
    def rounded(value: float) -> float:
        return math.copysign(function(value), value) if math.isfinite(value) else value

    return _unary(lambda values: make(map(rounded, values), FLOAT64) if values.dtype is FLOAT64 else values.copy())


abs = _unary(operator.abs)
square = _unary(lambda values: values * values)
isnan = _unary(lambda values: values != values)
logical_not = _unary(lambda values: ~asarray(values, BOOL))
sqrt = _to_reals(lambda value: math.sqrt(value) if value >= 0 else math.nan)
log2 = _to_reals(lambda value: math.log2(value) if value > 0 else -math.inf if value == 0 else math.nan)
floor = _rounding(math.floor)
ceil = _rounding(math.ceil)
_to_even = _rounding(builtins.round)


def round(a: ArrayLike, decimals: int = 0) -> ndarray | Scalar:
    values = asarray(a)
    if values.dtype is not FLOAT64:
        result = values._transform(lambda value: builtins.round(value, decimals))
    elif decimals >= 0:
        result = _to_even(values * 10**decimals) / 10**decimals
    else:
        result = _to_even(values / 10**-decimals) * 10**-decimals
    return result[0] if is_scalar(a) else result


def logical_and(x1: ArrayLike, x2: ArrayLike) -> ndarray:
    return asarray(x1, BOOL) & asarray(x2, BOOL)


def logical_or(x1: ArrayLike, x2: ArrayLike) -> ndarray:
    return asarray(x1, BOOL) | asarray(x2, BOOL)


def isclose(
    a: ArrayLike, b: ArrayLike, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> ndarray | bool:
    def is_close(first: float, second: float) -> bool:
        if math.isfinite(first) and math.isfinite(second):
            return builtins.abs(first - second) <= atol + rtol * builtins.abs(second)
        return first == second or (equal_nan and first != first and second != second)

    sides = asarray(a, FLOAT64), asarray(b, FLOAT64)
    length = common_length(*map(len, sides))
    result = make(map(is_close, *(spread(side, length) for side in sides)), BOOL)
    return result[0] if is_scalar(a) and is_scalar(b) else result


def allclose(a: ArrayLike, b: ArrayLike, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> bool:
    return all(asarray(isclose(a, b, rtol, atol, equal_nan)))


def isin(element: ArrayLike, test_elements: ArrayLike) -> ndarray:
    return make(map(set(asarray(test_elements, OBJECT)).__contains__, asarray(element)), BOOL)
