"""The one-dimensional array. Loops are left to `map` and `itertools`, which run in C."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, repeat

from . import dtypes
from .dtypes import BOOL, FLOAT64, OBJECT, SIGNED, DType, Scalar, Storage
from .kernels import BITWISE, COMPARISONS, PLAIN, SHIFTS, kernel_for
from .printing import format_array

type ArrayLike = ndarray | Iterable[object] | Scalar

_NONZERO = bytes([0] + [1] * 255)


class ndarray:
    """`module` adds the methods, such as `mean`, that are functions of `np` too."""

    ndim = 1
    __hash__ = None

    def __init__(self, data: Storage, dtype: DType) -> None:
        self._data = data
        self.dtype = dtype

    @property
    def size(self) -> int:
        return len(self._data)

    @property
    def shape(self) -> tuple[int]:
        return (len(self._data),)

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[object]:
        return iter(self._data)

    def __bool__(self) -> bool:
        if len(self) != 1:
            raise ValueError(f"the truth value of an array of {len(self)} elements is ambiguous; use any() or all()")
        return bool(self._data[0])

    def __str__(self) -> str:
        return format_array(self._data, self.dtype, as_repr=False)

    def __repr__(self) -> str:
        return format_array(self._data, self.dtype, as_repr=True)

    def __getattr__(self, name: str) -> object:
        raise missing("an array", name, dir(self))

    def __getitem__(self, key: object) -> object:
        if isinstance(key, int):
            try:
                return self._data[key]
            except IndexError:
                raise IndexError(f"index {key} is out of bounds for size {len(self)}") from None
        if isinstance(key, slice):
            return ndarray(self._data[key], self.dtype)
        chosen = self._selector(key)
        picked = compress(self._data, chosen._data) if chosen.dtype is BOOL else map(self._data.__getitem__, chosen)
        return make(picked, self.dtype)

    def __setitem__(self, key: object, value: object) -> None:
        if self._is_read_only():
            raise ValueError("waveforms share their clock and time, so this array is read-only; change a copy() of it")
        if isinstance(key, int):
            self._data[key] = self.dtype(value)
            return
        everywhere = range(len(self))
        chosen = everywhere[key] if isinstance(key, slice) else self._selector(key)
        places = list(compress(everywhere, chosen) if getattr(chosen, "dtype", None) is BOOL else chosen)
        values = asarray(value).astype(self.dtype)
        common_length(len(places), len(values))
        for place, each in zip(places, spread(values, len(places))):
            self._data[place] = each

    def _is_read_only(self) -> bool:
        return isinstance(self._data, memoryview) and self._data.readonly

    def _selector(self, key: object) -> ndarray:
        if isinstance(key, tuple):
            if len(key) != 1:
                raise IndexError("too many indices: np is a one-dimensional subset of numpy")
            key = key[0]
        chosen = asarray(key)
        if chosen.dtype is BOOL and len(chosen) != len(self):
            raise IndexError(f"a mask of {len(chosen)} elements does not match an array of {len(self)}")
        if chosen.dtype.kind not in "biu" and len(chosen):
            raise IndexError("an index must be an integer, a slice, or an array of integers or booleans")
        return chosen

    def tolist(self) -> list[object]:
        return list(self._data)

    def item(self, index: int | None = None) -> object:
        if index is None and len(self) != 1:
            raise ValueError("item() needs an array of one element, or an index")
        return self[index or 0]

    def copy(self) -> ndarray:
        data = self._data
        return ndarray(data.copy() if isinstance(data, list) else self.dtype.view(bytearray(data)), self.dtype)

    def astype(self, dtype: object) -> ndarray:
        target, source = dtypes.dtype(dtype), self.dtype
        if target is source:
            return self.copy()
        if target is BOOL:
            return from_bytes(self._truth(), BOOL)
        if target.is_integer and source.is_integer and target.bits == source.bits:
            return from_bytes(bytearray(self._data), target)
        if target.is_integer and source is BOOL:
            raw = bytearray(target.itemsize * len(self))
            raw[:: target.itemsize] = bytes(self._data)
            return from_bytes(raw, target)
        return ndarray(target.pack_wrapping(lambda: map(target.converter(), self._data)), target)

    def _truth(self) -> bytearray:
        """One byte, 0 or 1, for each element. Where only the low bytes are in use, no element is looked at."""
        if self.dtype.kind in "biu":
            raw = bytearray(self._data)
            low = raw[:: self.dtype.itemsize]
            if raw.count(0) - low.count(0) == len(raw) - len(low):
                return low.translate(_NONZERO)
        return bytearray(map(bool, self._data))

    def _transform(self, function: Callable[[object], object]) -> ndarray:
        return ndarray(self.dtype.pack_wrapping(lambda: map(function, self._data)), self.dtype)

    def __neg__(self) -> ndarray:
        if self.dtype is BOOL:
            raise TypeError("booleans cannot be negated with -; use ~")
        return self._transform(operator.neg)

    def __abs__(self) -> ndarray:
        return self._transform(abs)

    def __invert__(self) -> ndarray:
        return self ^ (True if self.dtype is BOOL else self.dtype.wrap(-1) if self.dtype.is_integer else -1)


def missing(owner: str, name: str, names: Iterable[str]) -> AttributeError:
    known = ", ".join(sorted(each for each in names if not each.startswith("_")))
    return AttributeError(f"{owner} has no {name!r} here: np is a one-dimensional subset of numpy. It has {known}")


def make(values: Iterable[object], dtype: DType) -> ndarray:
    """From values that are already of the type."""
    return ndarray(dtype.pack(values), dtype)


def from_bytes(raw: bytearray, dtype: DType) -> ndarray:
    return ndarray(dtype.view(raw), dtype)


def read_only(values: ndarray) -> ndarray:
    """A view for several owners to share."""
    is_writable = isinstance(values._data, memoryview) and not values._is_read_only()
    return ndarray(values._data.toreadonly(), values.dtype) if is_writable else values


def asarray(a: ArrayLike, dtype: object = None) -> ndarray:
    if isinstance(a, ndarray):
        return a if dtype is None or a.dtype == dtype else a.astype(dtype)
    values = [a] if is_scalar(a) else list(a)
    target = dtypes.infer(values) if dtype is None else dtypes.dtype(dtype)
    return make(map(target.converter(), values), target)


def is_scalar(value: object) -> bool:
    return value is None or isinstance(value, (int, float, str))


def common_length(*lengths: int) -> int:
    distinct = set(lengths) - {1}
    if len(distinct) > 1:
        raise ValueError(f"arrays of lengths {' and '.join(map(str, lengths))} cannot be combined")
    return distinct.pop() if distinct else 1


def spread(values: ndarray, length: int) -> Iterable[object]:
    return values._data if len(values) == length else repeat(values[0], length)


def common_type(left: ndarray | Scalar, right: ndarray | Scalar) -> DType:
    if isinstance(left, ndarray) and isinstance(right, ndarray):
        return dtypes.promote(left.dtype, right.dtype)
    if isinstance(right, ndarray):
        left, right = right, left
    return dtypes.promote_with_scalar(asarray(left).dtype, right)


def combine(name: str, left: ndarray | Scalar, right: ndarray | Scalar) -> ndarray:
    """Applies the operator that Python's `operator` module calls `name`."""
    if name == "pow" and type(right) is int and right == 2:
        # numpy squares, which for booleans gives a narrower type.
        return combine("mul", left, left.astype(SIGNED[8]) if left.dtype is BOOL else left)
    dtype = BOOL if name in COMPARISONS else _result_type(name, common_type(left, right))
    # Comparisons are exact as they stand, whatever the types.
    first, second = (
        asarray(side, OBJECT if is_scalar(side) else None) if name in COMPARISONS else asarray(side, dtype)
        for side in (left, right)
    )
    length = common_length(len(first), len(second))
    if name in BITWISE and dtype is not OBJECT:
        return _combine_bits(name, first, second, length)
    kernel = kernel_for(name, dtype, name in ("truediv", "floordiv", "mod") and not all(second))
    return ndarray(dtype.pack_wrapping(lambda: map(kernel, spread(first, length), spread(second, length))), dtype)


def _result_type(name: str, dtype: DType) -> DType:
    if (dtype is FLOAT64 and name in BITWISE | SHIFTS) or (dtype is BOOL and name == "sub"):
        raise TypeError(f"{name} is not defined for {dtype}; int64 with uint64 gives float64, and astype converts")
    if name == "truediv" and dtype is not OBJECT:
        return FLOAT64
    return SIGNED[8] if dtype is BOOL and name not in ("add", "mul", *BITWISE) else dtype


def _combine_bits(name: str, first: ndarray, second: ndarray, length: int) -> ndarray:
    """Reads each whole array as one integer."""
    numbers = (int.from_bytes(bytes(side._data) * (1 if len(side) == length else length)) for side in (first, second))
    raw = BITWISE[name](*numbers).to_bytes(length * first.dtype.itemsize)
    return from_bytes(bytearray(raw), first.dtype)


def _define_operator(name: str) -> None:
    def apply(self: ndarray, other: object, reflected: bool = False) -> ndarray:
        if isinstance(other, (list, tuple, range)):
            other = asarray(other)
        elif not (isinstance(other, ndarray) or is_scalar(other)):
            return NotImplemented
        return combine(name, other, self) if reflected else combine(name, self, other)

    def apply_in_place(self: ndarray, other: object) -> ndarray:
        result = apply(self, other)
        if result is NotImplemented or self._is_read_only():
            return result
        if result.dtype.kind != self.dtype.kind:
            raise TypeError(f"a result of {result.dtype} cannot be stored in an array of {self.dtype}")
        self._data[:] = asarray(result, self.dtype)._data
        return self

    setattr(ndarray, f"__{name}__", apply)
    if name not in COMPARISONS:
        setattr(ndarray, f"__r{name}__", lambda self, other: apply(self, other, reflected=True))
        setattr(ndarray, f"__i{name}__", apply_in_place)


for _name in PLAIN:
    _define_operator(_name)
