"""Which samples of a waveform stand for an x or z."""

from ..np.array import from_bytes, make, ndarray
from ..np.building import concatenate, full
from ..np.dtypes import BOOL


class Unknowns:
    """The unknown bits of each sample, or once it is not known which bits those are, a boolean.

    The array may stop early, since the unknown samples of most signals are those before reset.
    """

    def __init__(self, masks: ndarray) -> None:
        self.masks = masks

    def count(self) -> int:
        return self.masks._truth().count(1)

    def whole(self) -> Unknowns:
        return self if self.masks.dtype is BOOL else Unknowns(self.masks.astype(BOOL))

    def bits(self, low: int, size: int) -> Unknowns:
        if self.masks.dtype is BOOL or not len(self.masks):
            return self
        return Unknowns((self.masks >> low) & ((1 << size) - 1))

    def __or__(self, other: Unknowns) -> Unknowns:
        flags = [each.masks._truth() for each in (self, other)]
        either = int.from_bytes(flags[0], "little") | int.from_bytes(flags[1], "little")
        return Unknowns(from_bytes(bytearray(either.to_bytes(max(map(len, flags)), "little")), BOOL))

    def pick(self, key: slice | ndarray, length: int) -> Unknowns:
        """For `values[key]` of `length` values."""
        masks = self.masks
        if not len(masks):
            return self
        if isinstance(key, slice):
            return Unknowns(masks[slice(*key.indices(length))])
        if key.dtype is BOOL:
            return Unknowns(masks[key[: len(masks)]])
        return Unknowns(make((masks[at % length] if at % length < len(masks) else 0 for at in key), masks.dtype))

    def shift(self, offset: int, length: int, repeats: bool) -> Unknowns:
        """For samples that take the value `offset` later, and where there is none, maybe repeat the nearest."""
        masks, lacking = self.masks, min(abs(offset), length)
        if not len(masks):
            return self
        if offset < 0:
            return Unknowns(concatenate([full(lacking, masks[0] * repeats, masks.dtype), masks])[:length])
        if len(masks) < length:
            return Unknowns(masks[lacking:])
        return Unknowns(concatenate([masks[lacking:], full(lacking, masks[-1] * repeats, masks.dtype)]))


NO_UNKNOWNS = Unknowns(make([], BOOL))
