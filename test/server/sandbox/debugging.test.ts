import { cpSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { waveformFixture } from "../../support/session.ts";
import { sharedSession } from "../../support/shared-session.ts";

// The default limits, which tables must get past.
const session = sharedSession({ WAVESCOPE_FILE_ACCESS_WRITE_ENABLED: "true" });

beforeAll(async () => {
  cpSync(waveformFixture("."), session.scratch.root, { recursive: true });
  await session.value(`
def load(file, signal, clock="tb.clk", **options):
    return open_reader(f"faults/{file}.vcd").load_waveform(f"tb.{signal}", clock, **options)
def samples(wave):
    return dict(zip(wave.time, wave.value))
probe, values, fifo = map(open_reader, ("faults/probe.vcd", "values.vcd", "fifo.vcd"))`);
});

describe("values", () => {
  test.each([
    [`samples(load("dumpall", "n"))`, { 5: 1, 15: 2, 25: 3 }],
    [`samples(load("dumpoff", "n"))`, { 5: 1, 115: 12 }],
    [`samples(load("dumpoff", "n", sample_on_posedge=True))`, { 0: 1, 110: 12 }],
    [`samples(load("late_first_value", "late"))`, { 5: 0, 15: 0, 25: 42 }],
    [`samples(load("late_first_value", "late", xz_value=1))`, { 5: 255, 15: 255, 25: 42 }],
    [`open_reader("faults/late_first_value.vcd").value_at("tb.late", 19)`, "x"],
    [`samples(load("myhdl_enum", "state"))`, { 5: "IDLE", 15: "RUN" }],
    [`load("event", "ev").value.tolist()`, [0, 0, 1, 0, 0, 0]],
    [`load("event", "ev", begin_cycle=3).value.tolist()`, [0, 0, 0]],
    [`load("event", "clk", "tb.ev").time.tolist()`, [22]],
    [`[open_reader("faults/event.vcd").value_at("tb.ev", time) for time in (0, 22, 23)]`, [0, 1, 0]],
    [`len(probe.load_changes("tb.en", begin_time=10, end_time=40)), probe.value_at("tb.en", 10)`, [0, 1]],
    [`probe.value_at("tb.msg", 0)`, "lång"],
    [`values.value_at("tb.{xz,volts}", "0.025us")`, { "tb.xz[7:0]": "1x0z1x0z", "tb.volts": 0.75 }],
    [`fifo.load_waveform("tb.clk", "tb.clk", end_time="40 ns").time_slice("20ns").time.tolist()`, [20000, 30000]],
  ])("%s", async (code, expected) => {
    expect(await session.value(code)).toEqual(expected);
  });

  test.each([
    ["xz", [1, 1, 1, 1, 1, 1, 1, 0]],
    ["xz[3:0]", [1, 1, 1, 1, 0, 1, 1, 0]],
    ["xz[3:0].back()", [1, 1, 1, 1, 1, 0, 1, 1]],
    ["xz[3:0].ahead(2)", [1, 1, 0, 1, 1, 0, 0, 0]],
    ["xz[3:0].take([4, -3])", [0, 1]],
    ["xz[3:0].mask(xz.clock > 3)", [0, 1, 1, 0]],
    ["(1 + xz[3:0]) & xz.value", [1, 1, 1, 1, 0, 1, 1, 0]],
  ])("the unknown samples of %s are known", async (code, expected) => {
    const found = await session.value(`xz = values.load_waveform("tb.xz", "tb.clk", end_cycle=8)
w = ${code}
[w.slice(at, at + 1).unknown_count for at in range(len(w))]`);
    expect(found).toEqual(expected);
  });

  test.each([
    [`load("probe", "q") == load("probe", "exp")`, /tb.q.* is x or z in 5 of its 5 samples/],
    [`load("probe", "en", end_cycle=3) & load("probe", "en", "tb.clk2")`, /tb.clk and on .* tb.clk2/],
    [`Pattern().wait(load("probe", "en", end_cycle=3)).wait(load("probe", "en", "tb.clk2")).match()`, /tb.clk2/],
    [`probe.value_at("tb.en", "1ms")`, /ends at time 57/],
    [`fifo.get_matched_signals("count")`, /find\('count'\) gives tb.fifo_0.count/],
    [`fifo.find("wdta")`, /the nearest/],
  ])("%s warns", async (code, warning) => {
    expect(await session.run(code)).toMatchObject({ error: null, warnings: [expect.stringMatching(warning)] });
  });

  test("a summary counts unknown samples, and samples of one clock combine in silence", async () => {
    const reply = await session.run(`exp = load("probe", "exp")\nexp.slice(1) == exp.slice(0, -1), load("probe", "q")`);
    expect(reply.result.map(({ unknown }) => unknown)).toEqual([0, 5]);
    expect(reply.warnings).toBeUndefined();
  });

  test.each([
    [`open_reader("faults/ports.vcd")`, /extended VCD/],
    [`probe.value_at("tb.en", "10 parsecs")`, /is no time/],
    [`probe.table("tb.en", "tb.clk", radix="roman")`, /a radix is one of/],
    [`probe.table("tb.en", "tb.clk", start=3)`, /no argument 'start'/],
    [`probe.table([], "tb.clk")`, /no signal was given/],
    [`probe.draw("tb.en", end_cycle=3)`, /needs a clock/],
    [`probe.draw("tb.en", svg="/usr/picture.svg")`, /PermissionError.*write_allowed_paths/],
  ])("%s names the cause", async (code, message) => {
    expect(await session.error(code)).toMatch(message);
  });
});

test.each([
  ["push", ["tb.fifo_0.push", "tb.fifo_1.push", "tb.fifo_0.PUSH"]],
  ["fifo_1.?data", ["tb.fifo_1.rdata[7:0]", "tb.fifo_1.wdata[7:0]"]],
  ["1 count", ["tb.fifo_1.count[3:0]"]],
  ["cuont", ["tb.fifo_0.count[3:0]", "tb.fifo_1.count[3:0]"]],
  ["(qq", []],
])("find(%j)", async (text, best) => {
  expect(await session.value(`fifo.find("${text}")[:${best.length || 1}]`)).toEqual(best);
});

describe("tables and diagrams", () => {
  test("a table shows each radix, x and z", async () => {
    const code = `values.table("tb.{xz,xz[3:0],s8,asc}", "tb.clk", {"xz[3:0]": "bin", "s8": "signed", "asc": "ascii"}, begin_cycle=1, end_time="50ns")`;
    expect((await session.value(code)).split("\n").slice(2)).toEqual([
      expect.stringMatching(/^1 +10 +xx +xxxx +7 +0$/),
      expect.stringMatching(/^2 +20 +zz +zzzz +-6 +M$/),
      expect.stringMatching(/^3 +30 +XX +1x0z +-19 +j$/),
      expect.stringMatching(/^4 +40 +x5 +0101 +-32 +\\x87$/),
    ]);
  });

  test("they pass output_max_chars, which other text does not, and say where to go on", async () => {
    const { result, output } = await session.run(`t = fifo.table("tb.fifo_0.*data", "tb.clk")
print("." * 600)
print(f"good:\\n{t}")
t, "." * 600`);
    expect(result[0]).toMatch(/\n99 .*\n… there is more, from begin_cycle=100$/);
    expect(output).toContain(result[0]);
    for (const text of [output, result[1]]) expect(text).toContain("truncated");
    const long = await session.value(`fifo.table("tb.**", "tb.clk", end_cycle=250)`);
    expect(long.length).toBeLessThan(12_100);
    const [, last, next] = long.match(/\n(\d+) .*\n… there is more, from begin_cycle=(\d+)$/);
    expect(Number(next)).toBe(Number(last) + 1);
  });

  test("a diagram starts with the values that are held, and its picture keeps names as text", async () => {
    const dump = readFileSync(waveformFixture("faults/probe.vcd"), "utf8").replace("exp [7:0]", "\\a<b&c");
    session.scratch.write("odd.vcd", dump);
    const code = `open_reader("odd.vcd").draw(["tb.clk2", "tb.a<b&c"], begin_time=8, end_time=40, svg="odd.svg")`;
    expect((await session.value(code)).split("\n").slice(1)).toEqual([
      "time  8  30 37",
      "clk2  ___/‾‾\\__",
      "a<b&c  00|01",
    ]);
    expect(readFileSync(session.scratch.path("odd.svg"), "utf8")).toMatch(/^<svg .*>a&lt;b&amp;c<.*<\/svg>\n$/s);
  });
});

test("diff gives numbers, and counts the signals of one dump", async () => {
  const dump = readFileSync(waveformFixture("faults/probe.vcd"), "utf8");
  session.scratch.write("other.vcd", dump.replace("b1 #", "b1z #").replace("clk2", "clk3"));
  expect(
    await session.run(`d = probe.diff("other.vcd")\nd, d.only_in_a, probe.diff("other.vcd", "tb.clk", "tb.exp")`),
  ).toMatchObject({
    result: [
      [{ signal: "tb.exp[7:0]", time: 30, a: 1, b: "0000001z" }],
      1,
      [{ signal: "tb.exp[7:0]", time: 35, cycle: 3, a: 1, b: "0000001z" }],
    ],
    warnings: [expect.stringMatching(/probe.vcd.*1 of .*tb.clk2/), expect.stringMatching(/other.vcd.*tb.clk3/)],
  });
});
