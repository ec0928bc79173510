"""Single values with their x and z, for people to read."""

from .loading import Dump, Fields
from .waveform import Waveform

# With unknown bits: "x" or "z" if all are, and otherwise binary digits.
type Value = int | float | str

_RADIXES = {"hex": "hex", "dec": "decimal", "bin": "binary", "asc": "ascii", "sig": "signed"}
_NUMBERED_RADIXES = {16: "hex", 10: "decimal", 2: "binary"}


def load_exact(dump: Dump, signal: str, clock: str, timing: Fields) -> Waveform:
    """A waveform in which an unknown bit is 1 if it is z."""
    return dump.request({"signal": signal, "clock": clock, "unknown": "z", "signed": False, **timing})


def held_value(wave: Waveform, time: float) -> Value:
    """`wave` has the last entry up to `time`, if there is one."""
    if wave._is_event:
        return wave.value[0] if len(wave) and wave.time[0] == time else 0
    if not len(wave):
        return "x"
    return wave.value[0] if not _mask_at(wave, 0) else value_of_text("bits", format_sample(wave, 0, "binary"))


def value_of_text(kind: str, text: str) -> Value:
    if kind != "bits":
        return float(text) if kind == "real" else text
    digits = set(text)
    return int(text, 2) if digits <= {"0", "1"} else text[0] if len(digits) == 1 else text


def radix_named(name: object) -> str:
    radix = _RADIXES.get(name[:3].lower()) if isinstance(name, str) else _NUMBERED_RADIXES.get(name)
    if radix is None:
        raise ValueError(f"a radix is one of {', '.join(_RADIXES.values())}; not {name!r}")
    return radix


def format_sample(wave: Waveform, at: int, radix: str) -> str:
    """As Verilog's `$display` does, a digit is X or Z if only some of its bits are."""
    value, mask, width = wave.value[at], _mask_at(wave, at), wave.width
    if width is None:
        return "x" if mask else _printable(str(value)) or '""'
    if radix in ("decimal", "signed") or width == 1:
        is_negative = radix == "signed" and width > 1 and value >> width - 1
        return _unknown_digit(value, mask, width) or str(value - (1 << width) if is_negative else value)
    step = {"hex": 4, "binary": 1, "ascii": 8}[radix]
    digits = []
    for low in reversed(range(0, width, step)):
        size = min(step, width - low)
        digit, unknown = ((each >> low) & (1 << size) - 1 for each in (value, mask))
        digits.append(_unknown_digit(digit, unknown, size) or (chr(digit) if radix == "ascii" else f"{digit:x}"))
    return _printable("".join(digits).lstrip("\0")) or '""'


def _mask_at(wave: Waveform, at: int) -> int:
    masks = wave._unknowns.masks
    return masks[at] if at < len(masks) else 0


def _unknown_digit(value: int, mask: int, size: int) -> str:
    if not mask:
        return ""
    floating = value & mask
    letter = "z" if floating == mask else "x"
    return letter if mask == (1 << size) - 1 and floating in (0, mask) else letter.upper()


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
