import { chmodSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../../support/programs.ts";
import { openSession, waveformFixture } from "../../support/session.ts";
import { sharedSession } from "../../support/shared-session.ts";

const session = sharedSession();
const AXI = readFileSync(waveformFixture("axi_read.vcd"));
const countCycles = (file) => `len(open_reader("${file}").load_waveform("tb.rdata", "tb.clk"))`;

const DESIGN = `$scope module top $end $var wire 1 ! clk $end
$scope module u0 $end $var wire 1 ! clk $end $var wire 4 a cnt [3:0] $end $var wire 1 b req_valid $end $upscope $end
$scope module u1 $end $var wire 1 c clk $end $var wire 4 d cnt [3:0] $end $var wire 1 b ack_valid $end $upscope $end
$scope begin lane[2] $end $var wire 1 e bus [1] $end $var wire 1 f bus [0] $end $var wire 4 a \\s.arr[0] $end $upscope $end
$var string 0 g state $end $upscope $end $enddefinitions $end
#0 0! 1c b11 a b1 d 0b 1e 0f sIDLE g #5 1! 0c #10 0! b1x1 a 1b 1f sBUSY g
`;

beforeAll(async () => {
  session.scratch.write("design.vcd", DESIGN);
  await session.value(`
r = open_reader("design.vcd")
def wave(values, width, signed=False):
    return Waveform(values, range(len(values)), range(0, 10 * len(values), 10), width, signed)
def show(value):
    if isinstance(value, dict):
        return {str(key): show(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(show, value))
    return f"{value.width}: {value.value.tolist()}" if isinstance(value, Waveform) else str(value)
a, b, bit = wave([1, 6, 6, 15], 4), wave([2, 0, 3, 15], 4), wave([0, 1, 1, 0], 1)
s, top, wide, none = wave([-8, 7], 4, True), wave([2**64 - 1], 64), wave([2**99 + 5], 100), wave([], 1)
`);
});

describe("operations", () => {
  test.each([
    ["a + b", "5: [3, 6, 9, 30]"],
    ["a * b", "8: [2, 0, 18, 225]"],
    ["(a - b + 10) % 10", "5: [9, 6, 3, 0]"],
    ["20 - a", "5: [19, 14, 14, 5]"],
    ["a + -2", "5: [-1, 4, 4, 13]"],
    ["a // b", "4: [0, 0, 2, 1]"],
    ["a / 4", "None: [0.25, 1.5, 1.5, 3.75]"],
    ["a * 0.5 > 2", "1: [0, 1, 1, 1]"],
    ["a ** 2", "64: [1, 36, 36, 225]"],
    ["a << 2", "6: [4, 24, 24, 60]"],
    ["a >> 2", "2: [0, 1, 1, 3]"],
    ["1 << b", "16: [4, 1, 8, 32768]"],
    ["a ^ b", "4: [3, 6, 5, 0]"],
    ["a & ~3", "4: [0, 4, 4, 12]"],
    ["~a", "4: [14, 9, 9, 0]"],
    ["~(a == 6) | (b == 0)", "1: [1, 1, 0, 1]"],
    ["a == np.array([1, 2, 6, 4])", "1: [1, 0, 1, 0]"],
    ["s + s", "5: [-16, 14]"],
    ["~s", "4: [7, -8]"],
    ["s[3:1]", "3: [4, 3]"],
    ["s.as_unsigned()", "4: [8, 7]"],
    ["s.bit_count()", "64: [1, 3]"],
    ["a.as_signed()", "4: [1, 6, 6, -1]"],
    ["(a - b).as_signed()", "4: [-1, 6, 3, 0]"],
    ["top.as_signed()", "64: [-1]"],
    ["top + 1", `65: [${2n ** 64n}]`],
    ["top * top", `128: [${(2n ** 64n - 1n) ** 2n}]`],
    ["wide[99:97]", "3: [4]"],
    ["wide >> 40", `60: [${2n ** 59n}]`],
    ["wide % 0", "100: [0]"],
    ["~wide", `100: [${2n ** 99n - 6n}]`],
    ["wide.as_signed()", `100: [${5n - 2n ** 99n}]`],
    ["wide.split_bits(64, padding=True)", ["64: [5]", `36: [${2n ** 35n}]`]],
    ["a.split_bits([1, 3])", ["1: [1, 0, 0, 1]", "3: [0, 3, 3, 7]"]],
    ["Waveform.concatenate([wide, top])", `164: [${((2n ** 64n - 1n) << 100n) + 2n ** 99n + 5n}]`],
    ["Waveform.merge([a, b], max, 4, False)", "4: [2, 6, 6, 15]"],
    ["a.mask(bit)", "4: [6, 6]"],
    ["a.mask(a.value > 6)", "4: [15]"],
    ["a.filter(lambda v: v % 2)", "4: [1, 15]"],
    ["a.take([3, 0]).time", "[30  0]"],
    ["a.slice(1, 2, include_end=True).clock", "[1 2]"],
    ["a.time_slice(5, 30).clock", "[1 2]"],
    ["a.cycle_slice(end_cycle=1, include_end=True)", "4: [1, 6]"],
    ["a.unique_consecutive().clock", "[0 1 3]"],
    ["a.compress().clock", "[0 2 3]"],
    ["a.map(lambda v: v - 2, width=5, signed=True)", "5: [-1, 4, 4, 13]"],
    ["a.map(hex)", "None: ['0x1', '0x6', '0x6', '0xf']"],
    ["a.downsample(3, np.max)", "None: [6, 15]"],
    ["a.ahead()", "4: [6, 6, 15, 15]"],
    ["a.ahead(9)", "4: [15, 15, 15, 15]"],
    ["a.back(2, pad='value', pad_value=9)", "4: [9, 9, 1, 6]"],
    ["[a.back(pad='none'), a.back(pad='none').clock]", ["4: [1, 6, 6]", "[1 2 3]"]],
    ["[bit.rising_edge(), bit.falling_edge()]", ["1: [0, 1, 0, 0]", "1: [0, 0, 0, 1]"]],
    ["[none.rising_edge(), none.compress(), none.unique_consecutive(), ~none & none]", Array(4).fill("1: []")],
  ])("%s", async (code, shown) => {
    expect(await session.value(`show(${code})`)).toEqual(shown);
  });

  test.each([
    ["bit and bit", /use &/],
    ["np.mean(a)", /use its \.value/],
    ["a + a.as_signed()", /signed and the other is not/],
    ["a & a.slice(1)", /4 and 3 samples/],
    ["a[0:2]", /within \[3:0\]/],
    ["a.mask(a)", /one bit/],
    ["a.rising_edge()", /one bit/],
    ["a.split_bits(3)", /do not add up/],
    ["Pattern().wait(bit).wait(bit.slice(1)).match()", /share their cycles/],
    ["Pattern().wait(lambda i, c: True).match()", /needs a waveform/],
    ["Pattern().wait(bit).loop(Pattern(), when=bit).match()", /PatternError.*loop never ends/],
    ["Pattern().wait(bit).delay(lambda i, c: -1).match()", /count is a whole number/],
    ["Pattern().wait(bit).require(lambda i, c: c['x']).match()", /in <lambda>.*KeyError: 'x'/s],
  ])("%s is an error", async (code, message) => {
    expect(await session.error(code)).toMatch(message);
  });
});

test("a pattern's functions see the captures so far, and can give counts, channels and captures", async () => {
  const found = await session.value(`
go, size, tag = wave([1, 1, 0, 0, 0, 0], 1), wave([2, 9, 0, 0, 0, 0], 4), wave([0, 1, 0, 0, 0, 0], 1)
beat = Pattern().wait(True, channel=lambda i, c: c["tag"]).capture("at[]", lambda i, c: i + c["size"])
m = Pattern().wait(go).capture("size", size).capture("tag", tag).repeat(beat, lambda i, c: c["size"]).capture("end", size).match()
m.status.value.tolist(), m.captures["at"].value.tolist(), m.captures["end"].value.tolist(), m.filter_valid().captures["end"].value.dtype.name`);
  expect(found).toEqual([
    [0, 1],
    [
      [3, 4],
      [11, 12, 13, 14],
    ],
    [0, null],
    "uint64",
  ]);
});

test("a capture has its signal's width once every instance has reached it", async () => {
  const found = await session.value(`m = Pattern().wait(bit).delay(2).capture("a", a).match()
show([m.captures["a"], m.filter_valid().captures["a"][3:2]])`);
  expect(found).toEqual(["None: [15, None]", "2: [3]"]);
});

test("a capture that no instance reached is not listed, and reads as None", async () => {
  const code = `m = Pattern().wait(bit).branch(False, Pattern().capture("never", a)).capture("always", a).match()
list(m.captures), m.captures["never"].value.tolist()`;
  expect(await session.value(code)).toEqual([["always"], [null, null]]);
});

test("wavekit's Signal describes a waveform, and stays tied to it", async () => {
  const code = `from wavekit.pattern import Pattern, PatternError
w = Waveform([1], [0], [0], signal=Signal("n", "top.n", 8, (7, 0), True))
before = [w.name, w.width, w.signed, w.signal.range]
w.signal.width, w.name = 4, "m"
before, w.width, w.signal.name, r.load_waveform("top.u0.cnt", "top.clk").signal.range, issubclass(PatternError, ValueError)`;
  expect(await session.value(code)).toEqual([["top.n", 8, true, [7, 0]], 4, "m", [3, 0], true]);
});

test("reals are compared within a tolerance", async () => {
  const code =
    "np.isclose([1, 1, np.inf, np.nan], [1 + 1e-9, 1.1, np.inf, np.nan]).tolist(), np.allclose(0.1 + 0.2, 0.3)";
  expect(await session.value(code)).toEqual([[true, false, true, false], true]);
  expect(await session.error("np.testing.assert_array_equal([1, 2], [1, 3])")).toMatch(/AssertionError.*index 1/);
});

describe("readers", () => {
  test.each([
    [`r.get_matched_signals("top.u{0..3}.cnt")`, { "(0,)": "top.u0.cnt[3:0]", "(1,)": "top.u1.cnt[3:0]" }],
    [
      `r.get_matched_signals("top.u{1,0}.{req,ack}_valid")`,
      { "('1', 'ack')": "top.u1.ack_valid", "('0', 'req')": "top.u0.req_valid" },
    ],
    [
      String.raw`r.get_matched_signals(r"top.@u(\d).@(.*)_valid")`,
      { "(('0',), ('req',))": "top.u0.req_valid", "(('1',), ('ack',))": "top.u1.ack_valid" },
    ],
    [String.raw`r.get_matched_signals(r"top.u0.@c(\w+\[3:0\])")`, { "(('nt[3:0]',),)": "top.u0.cnt[3:0]" }],
    [`r.get_matched_signals("top.lane[{0..6..2}].@b.*")`, { "(2, 'bus')": "top.lane[2].bus[1:0]" }],
    [`r.get_matched_signals("top.lane[2].s.arr[{0,1}]")`, { "('0',)": "top.lane[2].s.arr[0]" }],
    [`r.get_matched_signals("cnt", root_scope=r.get_matched_scopes("top.u1")[()])`, { "()": "top.u1.cnt[3:0]" }],
    [`r.get_matched_scopes("top.@u.*")`, { "('u0',)": "Scope('top.u0')", "('u1',)": "Scope('top.u1')" }],
    [
      `[(s.name, s.width, s.range) for s in r.top_scope_list()[0].child_scope_list[0].signal_list[:2]]`,
      ["('clk', 1, None)", "('cnt[3:0]', 4, (3, 0))"],
    ],
    [
      `r.load_matched_waveforms("top.u{0,1}.cnt[1:0]", clock="top.clk")`,
      { "('0',)": "2: [3, 1]", "('1',)": "2: [1, 1]" },
    ],
    [
      `r.load_matched_waveforms("top.u{0,1}.cnt", clock_pattern="top.u{0,1}.clk", xz_value=1)`,
      { "('0',)": "4: [3, 7]", "('1',)": "4: [1]" },
    ],
    [`r.eval("top.u0.cnt[3:0]-top.u1.cnt", "top.clk")`, "4: [2, 4]"],
    [`r.eval("(top.lane[2].bus * 1.5 > 0x3) & top.u0.req_valid.rising_edge()", "top.clk")`, "1: [0, 1]"],
    [`r.eval("top.state == 'BUSY'", "top.clk")`, "1: [0, 1]"],
    [
      `r.eval("top.u{0..1}.cnt + top.u0.req_valid", "top.clk", mode="zip")`,
      { "(0,)": "5: [3, 6]", "(1,)": "5: [1, 2]" },
    ],
    [String.raw`r.get_matched_signals(r"top.@u(\d).@(.*)_valid")["0", "req"]`, "top.u0.req_valid"],
    [
      String.raw`r.load_matched_waveforms(r"top.@(u)(\d).cnt", r"top.@(u)(\d).clk")`,
      { "(('u', '0'),)": "4: [3, 5]", "(('u', '1'),)": "4: [1]" },
    ],
    [
      `r.get_matched_signals("top.*.*_valid")`,
      { "('u0', 'req')": "top.u0.req_valid", "('u1', 'ack')": "top.u1.ack_valid" },
    ],
    [`r.get_matched_signals("**.cnt[1:0]")`, { "('top.u0',)": "top.u0.cnt[1:0]", "('top.u1',)": "top.u1.cnt[1:0]" }],
    [`r.get_matched_signals("top.**.st*")`, { "('', 'ate')": "top.state" }],
    [`r.get_matched_signals("top.u{1..2}.{a,b}*")`, { "(1, 'a', 'ck_valid')": "top.u1.ack_valid" }],
    [`list(r.get_matched_scopes("top.**").values())`, ["Scope('top.u0')", "Scope('top.u1')", "Scope('top.lane[2]')"]],
    [`r.eval("top.u0.cnt[3:1][1:0]", "top.clk")`, "2: [1, 2]"],
    [`r.load_unknown_mask("top.u0.cnt", "top.clk")`, "4: [0, 2]"],
    [`r.load_changes("top.state")`, "None: ['IDLE', 'BUSY']"],
  ])("%s", async (code, shown) => {
    expect(await session.value(`show(${code})`)).toEqual(shown);
  });

  test("a wavekit script runs as it is", async () => {
    const script = `import numpy as np
from wavekit import VcdReader, Pattern
with VcdReader("design.vcd") as f:
    count = f.load_waveform("top.u0.cnt[3:0]", clock="top.clk")
print(count.value, count.name)`;
    expect(await session.run(script)).toMatchObject({ output: "[3 5] top.u0.cnt[3:0]\n", error: null });
  });

  test("a dump that the simulator has written anew is read anew, with a warning", async () => {
    session.scratch.write("again.vcd", DESIGN);
    await session.value(`again = open_reader("again.vcd"); before = again.load_waveform("top.u1.cnt", "top.clk")`);
    session.scratch.write("again.vcd", `$date later $end ${DESIGN.replace("b1 d", "b10 d")}`);
    expect(await session.run(`show([before, again.load_waveform("top.u1.cnt", "top.clk")])`)).toMatchObject({
      result: ["4: [1, 1]", "4: [2, 2]"],
      warnings: [expect.stringContaining("has changed")],
    });
  });

  test("a compressed dump loads, also by a window that ends the reading early", async () => {
    session.scratch.write("axi.vcd.gz", gzipSync(AXI));
    expect(await session.value(countCycles("axi.vcd.gz"))).toBe(900);
    expect(await session.value(`len(open_reader("axi.vcd.gz").load_waveform("tb.rdata", "tb.clk", end_cycle=3))`)).toBe(
      3,
    );
  });

  test.each([
    ["cut.vcd", AXI.subarray(0, AXI.indexOf("#4000\n") + 3)],
    ["cut.vcd.gz", gzipSync(AXI.subarray(0, AXI.indexOf("#4000\n") + 3)).subarray(0, -8)],
  ])("%s loads up to where it was cut off, with a warning", async (name, bytes) => {
    session.scratch.write(name, bytes);
    expect(await session.run(countCycles(name))).toMatchObject({
      result: 400,
      warnings: [expect.stringMatching(/cut\.vcd.*truncated; read up to time 3995/)],
    });
  });

  test.each([
    ["empty.vcd", "", /empty\.vcd: it is empty/],
    ["empty.fst", "", /empty\.fst: it is empty/],
    ["head.vcd", AXI.subarray(0, 200), /head\.vcd: it is truncated.*inside the header/],
    ["binary.vcd", readFileSync(waveformFixture("fifo.fst")), /binary\.vcd: it holds binary data/],
    ["notes.vcd", "my private notes\n", /notes\.vcd: it is not a VCD dump(?!.*private)/],
    ["bad.vcd.gz", Buffer.concat([gzipSync(AXI).subarray(0, 10), AXI]), /gzip data is damaged/],
    ["id_rsa", AXI, /PermissionError.*is denied/],
    ["sim.fsdb", "x", /needs the converter fsdb2vcd, which is missing.*VERDI_HOME/],
  ])("%s is refused with the cause", async (name, content, message) => {
    session.scratch.write(name, content);
    expect(await session.error(`open_reader("${name}")`)).toMatch(message);
  });

  test.skipIf(lacks("fst2vcd"))("a truncated FST names the converter that failed", async () => {
    session.scratch.write("cut.fst", readFileSync(waveformFixture("axi_read.fst")).subarray(0, 3000));
    expect(await session.error(`open_reader("cut.fst")`)).toMatch(
      /fst2vcd could not convert .*cut\.fst; it may be truncated/,
    );
  });

  test.each([
    [`open_reader("nowhere.vcd")`, /FileNotFoundError.*nowhere\.vcd/],
    [`open_reader(".")`, /not a regular file/],
    [`r.load_waveform("top.u0.req_vaild", "top.clk")`, /no signal "top.u0.req_vaild".*Nearest: top.u0.req_valid,/],
    [`r.eval("top.u0.cnt + top.u0.cmt", "top.clk")`, /no signal "top.u0.cmt"/],
    [`r.load_waveform("top.u0", "top.clk")`, /is a scope/],
    [`r.load_waveform("top.clk", "top.u0.cnt")`, /not a single bit/],
    [`r.load_waveform("top.clk", "top.clk", begin_time=1, begin_cycle=1)`, /not both/],
    [`r.load_matched_waveforms("top.v{0,1}.cnt", "top.clk")`, /no signal matches/],
    [`r.eval("top.u{0,1}.cnt", "top.clk")`, /mode='zip'/],
  ])("%s names the cause", async (code, message) => {
    expect(await session.error(code)).toMatch(message);
  });

  test("converters are looked for with the client's own PATH and VERDI_HOME", async () => {
    const { scratch } = session;
    const standIn = `#!/bin/sh\n[ "$2" = -o ] && /bin/cp "$1" "$3"\n`;
    chmodSync(scratch.write("verdi/bin/fsdb2vcd", standIn), 0o755);
    for (const name of ["axi.fsdb", "axi.fst"]) scratch.write(name, AXI);
    const other = await openSession(await scratch.agent({ env: { PATH: "", VERDI_HOME: scratch.path("verdi") } }));
    expect(await other.value(countCycles("axi.fsdb"))).toBe(900);
    expect(await other.error(countCycles("axi.fst"))).toMatch(/needs the converter fst2vcd, which is missing.*GTKWave/);
  });
});

test("changing one waveform's time leaves its neighbour's alone", async () => {
  await session.value(`a, b = r.load_matched_waveforms("top.u{0,1}.cnt", "top.clk").values()\na.time += 7`);
  expect(await session.value("a.time.tolist(), b.time.tolist()")).toEqual([
    [7, 17],
    [0, 10],
  ]);
  expect(await session.error("(b + 1).clock[1:][0] = 5")).toMatch(/read-only; change a copy/);
});

test("a window may end at infinity", async () => {
  expect(await session.value(`len(r.load_waveform("top.clk", "top.clk", end_time=np.inf))`)).toBe(2);
});

test("an exception in a pattern's function is reported once, with the user's frames", async () => {
  expect(await session.run("Pattern().wait(wave([1, 1], 1)).wait(lambda i, c: 1 / 0).match()")).toMatchObject({
    output: "",
    error: expect.stringMatching(/in <module>.*in <lambda>.*ZeroDivisionError: division by zero$/s),
  });
});
