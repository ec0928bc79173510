"""What describes a signal, apart from its values."""

from collections.abc import Mapping, Sequence
from typing import Self


class _FullName(str):
    """Reads as `signal.full_name` and as `signal.full_name()`, which is how a scope spells it."""

    def __call__(self) -> str:
        return str(self)


class Signal(str):
    """A variable of the dump. It is its own full path, so it can stand wherever a path does."""

    name: str
    full_name: _FullName
    width: int | None
    range: tuple[int, int] | None
    signed: bool

    def __new__(
        cls,
        name: str = "",
        full_name: str = "",
        width: int | None = None,
        range: Sequence[int] | None = None,
        signed: bool = False,
    ) -> Self:
        signal = super().__new__(cls, full_name)
        vars(signal).update(
            name=name, full_name=_FullName(full_name), width=width, range=range and tuple(range), signed=signed
        )
        return signal


def _of_waveform(field: str) -> property:
    return property(
        lambda signal: getattr(signal._wave, field), lambda signal, value: setattr(signal._wave, field, value)
    )


class SignalOfWaveform(Signal):
    """`wave.signal`. A change to its name, width or sign is a change to the waveform's."""

    name = _of_waveform("name")
    width = _of_waveform("width")
    signed = _of_waveform("signed")

    def __new__(cls, wave: object, declared: Signal | None) -> Self:
        signal = super().__new__(cls, full_name=declared or wave.name, range=declared.range if declared else None)
        signal._wave = wave
        return signal


def signal_of(facts: Mapping[str, object]) -> Signal:
    """From what the engine says of a path."""
    path = facts["name"]
    return Signal(path.removeprefix(facts["scope"]).removeprefix("."), path, facts["width"], facts["range"])
