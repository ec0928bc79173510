"""Puts off reading until samples are needed, so that signals asked for in a row share one pass over the file."""

from weakref import WeakSet, finalize

from ..np.array import from_bytes, make, ndarray, read_only
from ..np.dtypes import FLOAT64, INT64, OBJECT, STRING, UINT64
from ..runtime.bridge import call
from .signals import signal_of
from .times import Sampling
from .unknowns import Unknowns
from .waveform import Waveform

type Fields = dict[str, object]

_SAMPLE_FIELDS = ("value", "clock", "time", "width", "_unknowns", "_is_event")
_open_dumps: WeakSet[Dump] = WeakSet()


class LazyWaveform(Waveform):
    def __init__(self, dump: Dump, request: Fields, facts: Fields) -> None:
        self._dump = dump
        self._request = request
        self._declared = signal_of(facts)
        self._sampling = Sampling(facts["clock"], (id(dump), facts["net"]), request["edge"], dump.timescale)
        self.name = facts["name"]
        self.signed = request["signed"]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_SAMPLE_FIELDS]

    def __getattr__(self, name: str) -> object:
        if name not in _SAMPLE_FIELDS:
            raise AttributeError(f"a waveform has no {name!r}", name=name, obj=self)
        self._dump.load_pending(self)
        return vars(self)[name]


class Dump:
    """The engine's hold on a file. It lasts as long as a reader, a scope or a waveform refers to it."""

    def __init__(self, path: str) -> None:
        self._handle = call("openDump", path=path)
        self._pending: list[LazyWaveform] = []
        # The last batch's clock and time arrays, which the next one is likely to share.
        self._axes: dict[int, tuple[ndarray, ndarray]] = {}
        _open_dumps.add(self)
        finalize(self, call, "closeDump", dump=self._handle)

    def call(self, operation: str, **arguments: object) -> object:
        return call(operation, dump=self._handle, **arguments)

    @property
    def timescale(self) -> str | None:
        return self.call("timescale")

    def diff(self, other: Dump, request: Fields) -> Fields:
        return self.call("diff", other=other._handle, request=request)

    def release(self) -> None:
        """Frees what only speeds up later loads."""
        self.load_pending()
        self._axes = {}
        self.call("releaseDump")

    def request(self, request: Fields) -> Waveform:
        """Whatever is wrong with the paths is raised now."""
        if not (isinstance(request["signal"], str) and isinstance(request["clock"], str)):
            raise TypeError("signal and clock are dotted paths, such as 'tb.clk'; load_changes needs no clock")
        wave = LazyWaveform(self, request, self.call("checkRequest", request=request))
        self._pending.append(wave)
        return wave

    def load_pending(self, needed: LazyWaveform | None = None) -> None:
        """After a failed pass, each of its waveforms is tried again only when it is `needed`."""
        waves, self._pending = self._pending, []
        if needed is not None and not any(wave is needed for wave in waves):
            waves.append(needed)
        if not waves:
            return
        samples = self.call("sample", requests=[wave._request for wave in waves], heldAxes=list(self._axes))
        self._axes = {axis["id"]: self._axes.get(axis["id"]) or _axis_arrays(axis) for axis in samples["axes"]}
        axes = list(self._axes.values())
        for wave, signal in zip(waves, samples["signals"]):
            wave.value = _values(signal, wave.signed)
            wave.width = signal.get("width")
            wave._is_event = signal.get("isEvent", False)
            wave._unknowns = Unknowns(_integers(signal["masks"], signal["size"], False))
            wave.clock, wave.time = axes[signal["axis"]]


def load_all_pending() -> None:
    for dump in list(_open_dumps):
        dump.load_pending()


def _axis_arrays(axis: Fields) -> tuple[ndarray, ndarray]:
    time_type = FLOAT64 if axis["isFractional"] else UINT64
    return read_only(from_bytes(axis["cycles"], UINT64)), read_only(from_bytes(axis["times"], time_type))


def _values(signal: Fields, signed: bool) -> ndarray:
    if signal["kind"] == "real":
        return from_bytes(signal["numbers"], FLOAT64)
    if signal["kind"] == "string":
        return make(map(signal["strings"].__getitem__, UINT64.view(signal["indices"])), STRING)
    return _integers(signal["bytes"], signal["size"], signed)


def _integers(raw: bytearray, size: int, signed: bool) -> ndarray:
    if size > 8:
        return make(
            (int.from_bytes(raw[at : at + size], "little", signed=signed) for at in range(0, len(raw), size)), OBJECT
        )
    return from_bytes(raw, INT64 if signed else UINT64)
