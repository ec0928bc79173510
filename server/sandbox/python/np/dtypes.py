"""Element types, their storage, and numpy 2's rules for mixing them."""

from array import array
from collections.abc import Callable, Iterable

type Scalar = bool | int | float | str
type Storage = memoryview | list[object]


class DType:
    """Stands for both `np.int64` and `np.dtype("int64")`."""

    def __init__(self, name: str, kind: str, typecode: str = "") -> None:
        self.name = name
        self.kind = kind
        self.typecode = typecode
        self.itemsize = array(typecode).itemsize if typecode else 8
        self.bits = 8 * self.itemsize
        self.lowest = -(1 << self.bits - 1) if kind == "i" else 0
        self.is_integer = kind in "iu"

    def __call__(self, value: object = 0) -> object:
        return self.pack([self.converter()(value)])[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (DType, str, type)) and _BY_ALIAS.get(getattr(other, "name", other)) is self

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"dtype('{self.name}')"

    def converter(self) -> Callable[[object], object]:
        return {"b": bool, "i": int, "u": int, "f": float, "U": str}.get(self.kind, lambda value: value)

    def pack(self, values: Iterable[object]) -> Storage:
        if self.kind == "b":
            return self.view(bytearray(values))
        return memoryview(array(self.typecode, values)) if self.typecode else list(values)

    def pack_wrapping(self, produce: Callable[[], Iterable[object]]) -> Storage:
        """Integers that do not fit wrap around. That is rare and slow, so `produce` is called again for it."""
        try:
            return self.pack(produce())
        except OverflowError:
            if not self.is_integer:
                raise
            return self.pack(map(self.wrap, produce()))

    def view(self, raw: bytearray) -> memoryview:
        return memoryview(raw).cast("?" if self.kind == "b" else self.typecode)

    def wrap(self, value: int) -> int:
        return ((value - self.lowest) & ((1 << self.bits) - 1)) + self.lowest


BOOL = DType("bool", "b", "B")
SIGNED = {bits: DType(f"int{bits}", "i", code) for bits, code in zip((8, 16, 32, 64), "bhiq")}
UNSIGNED = {bits: DType(f"uint{bits}", "u", code) for bits, code in zip((8, 16, 32, 64), "BHIQ")}
INT32, INT64, UINT64 = SIGNED[32], SIGNED[64], UNSIGNED[64]
FLOAT64 = DType("float64", "f", "d")
OBJECT = DType("object", "O")
STRING = DType("str", "U")
NUMERIC = [*SIGNED.values(), *UNSIGNED.values(), FLOAT64]

_BY_ALIAS: dict[object, DType] = {
    **{each.name: each for each in (BOOL, *NUMERIC, OBJECT, STRING)},
    **{bool: BOOL, int: INT64, float: FLOAT64, object: OBJECT, str: STRING, "int": INT64, "float": FLOAT64},
}


def dtype(spec: object) -> DType:
    if isinstance(spec, DType):
        return spec
    if spec not in _BY_ALIAS:
        names = ", ".join(name for name in _BY_ALIAS if isinstance(name, str))
        raise TypeError(f"np has no dtype {spec!r}; it has {names}")
    return _BY_ALIAS[spec]


def infer(values: list[object]) -> DType:
    """The type that numpy gives a list."""
    types = set(map(type, values))
    if any(issubclass(each, (list, tuple)) or hasattr(each, "ndim") for each in types):
        raise ValueError("np is a one-dimensional subset of numpy; use a list of arrays, or dtype=object")
    if not all(issubclass(each, (int, float, str)) for each in types):
        return OBJECT
    if any(issubclass(each, str) for each in types):
        return STRING
    if not types or any(issubclass(each, float) for each in types):
        return FLOAT64
    if types == {bool}:
        return BOOL
    low, high = min(values), max(values)
    if low < INT64.lowest or high >> 64 > 0:
        return OBJECT
    return INT64 if high < 1 << 63 else UINT64 if low >= 1 << 63 else FLOAT64


def promote(first: DType, second: DType) -> DType:
    if first is second or second is BOOL:
        return first
    if first is BOOL:
        return second
    for wider in (OBJECT, STRING, FLOAT64):
        if first is wider or second is wider:
            return wider
    if first.kind == second.kind:
        return first if first.bits > second.bits else second
    signed, unsigned = (first, second) if first.kind == "i" else (second, first)
    return SIGNED.get(max(signed.bits, 2 * unsigned.bits), FLOAT64)


def promote_with_scalar(own: DType, scalar: object) -> DType:
    """A Python number takes on the array's type, unless it is of a higher kind."""
    if isinstance(scalar, bool):
        return own
    if isinstance(scalar, int):
        return INT64 if own is BOOL else own
    return promote(own, infer([scalar]))
