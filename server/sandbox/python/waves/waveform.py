"""A signal sampled on a clock."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from ..np import building, reducing
from ..np.array import ArrayLike, asarray, is_scalar, make, ndarray, read_only
from ..np.dtypes import BOOL, OBJECT, UINT64, Scalar
from ..np.kernels import COMPARISONS, PLAIN, SHIFTS
from ..runtime.bridge import warn
from .operators import Operand, array_of, constant, operate, storage_for
from .signals import Signal, SignalOfWaveform
from .times import Moment, Sampling, to_ticks, window
from .unknowns import NO_UNKNOWNS, Unknowns


class Waveform:
    """`value`, `clock` and `time` are parallel arrays. Every operation returns a new waveform."""

    __hash__ = None
    # What a reader knows of a waveform that it loaded. The sampling passes to those made from it.
    _declared: Signal | None = None
    _sampling: Sampling | None = None

    def __init__(
        self,
        value: ArrayLike,
        clock: ArrayLike,
        time: ArrayLike,
        width: int | Signal | None = None,
        signed: bool = False,
        name: str = "",
        signal: Signal | None = None,
    ) -> None:
        # wavekit takes a Signal in place of the width, the sign and the name.
        if isinstance(width, Signal) or signal is not None:
            self._declared = signal = width if signal is None else signal
            width, signed, name = signal.width, signal.signed, signal.full_name() or signal.name
        self._unknowns = NO_UNKNOWNS
        self.value = asarray(value, None if width is None else storage_for(width, signed))
        self.clock = read_only(asarray(clock))
        self.time = read_only(asarray(time))
        self.width = width
        self.signed = signed
        self.name = name
        if not len(self.value) == len(self.clock) == len(self.time):
            raise ValueError(
                f"{len(self.value)} values do not match {len(self.clock)} cycles and {len(self.time)} times"
            )

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        return f"Waveform(name={self.name!r}, width={self.width}, signed={self.signed}, length={len(self)})"

    def __bool__(self) -> bool:
        raise TypeError(
            "a waveform is not one truth value; use &, | and ~ for and, or and not, and bracket comparisons"
        )

    def __iter__(self) -> None:
        raise TypeError("a waveform is not an array; use its .value")

    @property
    def signal(self) -> Signal:
        return SignalOfWaveform(self, self._declared)

    @property
    def unknown_count(self) -> int:
        """How many samples had an x or z bit, or were computed from one that had."""
        return self._unknowns.count()

    def _with(
        self, value: ArrayLike, width: int | None, signed: bool = False, unknowns: Unknowns | None = None
    ) -> Waveform:
        wave = Waveform(value, self.clock, self.time, width, signed)
        wave._sampling, wave._unknowns = self._sampling, unknowns or self._unknowns.whole()
        return wave

    def _pick(self, key: slice | ndarray) -> Waveform:
        wave = Waveform(self.value[key].copy(), self.clock[key], self.time[key], self.width, self.signed, self.name)
        wave._declared, wave._sampling = self._declared, self._sampling
        wave._unknowns = self._unknowns.pick(key, len(self))
        return wave

    def _bit_width(self) -> int:
        if self.width is None:
            raise ValueError(f"{self.name or 'this waveform'} has no bit width; map(int, width=…) gives it one")
        return self.width

    def _check_aligned(self, other: Waveform) -> None:
        if len(other) != len(self):
            raise ValueError(
                f"waveforms of {len(self)} and {len(other)} samples do not line up; use one clock and window"
            )
        own, theirs = self._sampling, other._sampling
        if own and theirs and not own.is_like(theirs) and not reducing.array_equal(self.time, other.time):
            warn(f"waveforms sampled on {own} and on {theirs} were combined sample by sample, but their times differ")

    def _warn_if_unknown(self) -> None:
        if count := self.unknown_count:
            warn(
                f"{self.name or 'a waveform'} is x or z in {count} of its {len(self)} samples, and was compared as "
                "if those bits were xz_value (0 unless given); load_unknown_mask or table shows them"
            )

    def copy(self) -> Waveform:
        return self._pick(slice(None))

    # Picking samples

    def mask(self, mask: Waveform | ArrayLike) -> Waveform:
        if isinstance(mask, Waveform) and (mask.width == 1 or mask.value.dtype is BOOL):
            self._check_aligned(mask)
            return self._pick(mask.value.astype(BOOL))
        if isinstance(mask, Waveform) or asarray(mask).dtype is not BOOL:
            raise TypeError("mask needs a waveform of one bit or an array of booleans, such as `wave != 0`")
        return self._pick(asarray(mask))

    def filter(self, condition: Callable[[Scalar], object]) -> Waveform:
        return self._pick(make(map(bool, map(condition, self.value)), BOOL))

    def vectorized_filter(self, func: Callable[[ndarray], ndarray]) -> Waveform:
        return self.mask(func(self.value))

    def take(self, indices: Waveform | ArrayLike) -> Waveform:
        places = indices.value if isinstance(indices, Waveform) else asarray(indices)
        if len(places) and not places.dtype.is_integer:
            raise TypeError("take needs integer indices; mask takes booleans")
        return self._pick(places)

    def slice(self, begin_idx: int | None = None, end_idx: int | None = None, include_end: bool = False) -> Waveform:
        return self._pick(slice(begin_idx, (end_idx + 1 or None) if include_end and end_idx is not None else end_idx))

    def time_slice(
        self, begin_time: Moment | None = None, end_time: Moment | None = None, include_end: bool = False
    ) -> Waveform:
        begin, end = (to_ticks(time, self._sampling and self._sampling.timescale) for time in (begin_time, end_time))
        return self._pick(window(self.time, begin, end, include_end))

    def cycle_slice(
        self, begin_cycle: int | None = None, end_cycle: int | None = None, include_end: bool = False
    ) -> Waveform:
        return self._pick(window(self.clock, begin_cycle, end_cycle, include_end))

    def unique_consecutive(self) -> Waveform:
        """The first sample of each run of equal values."""
        return self._pick(building.concatenate([[True], self.value[1:] != self.value[:-1]])[: len(self)])

    def compress(self) -> Waveform:
        """The last sample of each run of equal values."""
        return self._pick(building.concatenate([self.value[1:] != self.value[:-1], [True]])[: len(self)])

    # Changing values

    def map(self, func: Callable[[Scalar], object], width: int | None = None, signed: bool | None = None) -> Waveform:
        return self._with(array_of(map(func, self.value), width), width, bool(signed))

    def vectorized_map(
        self, func: Callable[[ndarray], ArrayLike], width: int | None = None, signed: bool | None = None
    ) -> Waveform:
        return self._with(func(self.value), width, bool(signed))

    @staticmethod
    def merge(
        waves: Sequence[Waveform],
        func: Callable[[list[Scalar]], object],
        width: int | None = None,
        signed: bool = False,
    ) -> Waveform:
        unknowns = NO_UNKNOWNS
        for wave in waves:
            waves[0]._check_aligned(wave)
            unknowns |= wave._unknowns
        merged = (func(list(values)) for values in zip(*(wave.value for wave in waves)))
        return waves[0]._with(array_of(merged, width), width, signed, unknowns)

    def downsample(self, chunk_size: int, func: Callable[[ndarray], Scalar] = reducing.mean) -> Waveform:
        if chunk_size < 1:
            raise ValueError(f"a chunk needs at least one sample, not {chunk_size}")

        def by_chunk(values: ndarray, reduce: Callable[[ndarray], Scalar]) -> ndarray:
            return array_of(reduce(values[at : at + chunk_size]) for at in range(0, len(values), chunk_size))

        axes = (by_chunk(axis, reducing.mean) for axis in (self.clock, self.time))
        return Waveform(by_chunk(self.value, func), *axes, None, self.signed, self.name)

    def relative(self, offset: int, pad: str = "repeat", pad_value: Scalar | None = None) -> Waveform:
        """Each sample takes the value `offset` samples later. `pad` says what happens where there is none."""
        if pad not in ("repeat", "value", "none") or (pad == "value" and pad_value is None):
            raise ValueError("pad is 'repeat', 'none', or 'value' together with a pad_value")
        lacking = min(abs(offset), len(self))
        early, late = slice(0, len(self) - lacking), slice(lacking, None)
        source, target = (late, early) if offset > 0 else (early, late)
        shifted = self.copy()
        shifted.value._data[target] = self.value._data[source]
        shifted._unknowns = self._unknowns.shift(offset, len(self), repeats=pad == "repeat")
        if pad == "none":
            return shifted._pick(target)
        if lacking:
            gap = slice(len(self) - lacking, None) if offset > 0 else slice(0, lacking)
            shifted.value[gap] = pad_value if pad == "value" else self.value[-1:] if offset > 0 else self.value[:1]
        return shifted

    def ahead(self, n: int = 1, pad: str = "repeat", pad_value: Scalar | None = None) -> Waveform:
        return self.relative(n, pad, pad_value)

    def back(self, n: int = 1, pad: str = "repeat", pad_value: Scalar | None = None) -> Waveform:
        return self.relative(-n, pad, pad_value)

    def rising_edge(self) -> Waveform:
        level = self._single_bit()
        return level & ~level.back()

    def falling_edge(self) -> Waveform:
        level = self._single_bit()
        return ~level & level.back()

    def _single_bit(self) -> Waveform:
        if self.width != 1:
            raise ValueError(
                f"edges need a waveform of one bit, not of width {self.width}; `w != w.back()` finds changes"
            )
        return self._unsigned_bits()

    # Bits

    def _unsigned_bits(self) -> Waveform:
        return self._with(self._low_bits(self.value, self._bit_width()), self.width, False, self._unknowns)

    @staticmethod
    def _low_bits(values: ndarray, width: int) -> ndarray:
        return asarray(values, OBJECT if width > 64 or values.dtype is OBJECT else UINT64) & ((1 << width) - 1)

    def as_unsigned(self) -> Waveform:
        return self._unsigned_bits() if self.signed else self.copy()

    def as_signed(self) -> Waveform:
        if self.signed:
            return self.copy()
        sign = 1 << self._bit_width() - 1
        return self._with(
            array_of(((value & 2 * sign - 1 ^ sign) - sign for value in self.value), self.width), self.width, True
        )

    def __getitem__(self, bits: int | slice) -> Waveform:
        width = self._bit_width()
        high, low = (bits.start, bits.stop) if isinstance(bits, slice) else (bits, bits)
        is_range = isinstance(high, int) and isinstance(low, int) and getattr(bits, "step", None) is None
        if not (is_range and 0 <= low <= high < width):
            raise IndexError(f"[high:low] picks bits, here within [{width - 1}:0]; slice() and .value pick samples")
        size = high - low + 1
        picked = self._low_bits(self.value >> low if low else self.value, size)
        return self._with(picked, size, False, self._unknowns.bits(low, size))

    def __invert__(self) -> Waveform:
        return self._with(
            ~self.value if self.signed else self._low_bits(~self.value, self._bit_width()), self.width, self.signed
        )

    def __neg__(self) -> Waveform:
        return self * -1

    def bit_count(self) -> Waveform:
        return self._with(make(map(int.bit_count, self._unsigned_bits().value), UINT64), 64)

    def split_bits(self, bit_group_size: int | Sequence[int], padding: bool = False) -> list[Waveform]:
        """Lowest bits first. With `padding`, the last of equal groups may be narrower."""
        width = self._bit_width()
        if isinstance(bit_group_size, int):
            whole, rest = divmod(width, bit_group_size)
            sizes = [bit_group_size] * whole + [rest] * (padding and rest > 0)
        else:
            sizes = list(bit_group_size)
        if sum(sizes) != width:
            raise ValueError(f"groups of {bit_group_size} bits do not add up to the width of {width}")
        return [self[end - 1 : end - size] for size, end in zip(sizes, accumulate(sizes))]

    @staticmethod
    def concatenate(waves: Sequence[Waveform]) -> Waveform:
        """The first waveform gives the lowest bits."""
        if not waves or any(wave.signed for wave in waves):
            raise ValueError("concatenate needs one or more unsigned waveforms; as_unsigned() converts")
        joined = waves[0]._unsigned_bits()
        for wave in waves[1:]:
            joined = (wave._unsigned_bits() << joined.width) | joined
        return joined


def _define_operator(name: str) -> None:
    def apply(self: Waveform, other: object, reflected: bool = False) -> Waveform:
        if isinstance(other, ndarray):
            width = 1 if other.dtype is BOOL else 64 if other.dtype.is_integer else None
            other = self._with(other, width, self.signed, NO_UNKNOWNS)
        if isinstance(other, Waveform):
            self._check_aligned(other)
            if self.signed != other.signed and self.width and other.width and name not in COMPARISONS | SHIFTS:
                raise ValueError("one waveform is signed and the other is not; use as_signed() or as_unsigned()")
            given = Operand(other.value, other.width, other.signed)
        elif is_scalar(other):
            given = constant(other, self.signed)
        else:
            return NotImplemented
        own = Operand(self.value, self.width, self.signed)
        unknowns = NO_UNKNOWNS
        for wave in (self, other) if isinstance(other, Waveform) else (self,):
            unknowns |= wave._unknowns
            if name in COMPARISONS:
                wave._warn_if_unknown()
        return self._with(*(operate(name, given, own) if reflected else operate(name, own, given)), unknowns)

    setattr(Waveform, f"__{name}__", apply)
    if name not in COMPARISONS:
        setattr(Waveform, f"__r{name}__", lambda self, other: apply(self, other, reflected=True))


for _name in PLAIN:
    _define_operator(_name)
