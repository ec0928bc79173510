import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../protocol/errors.ts";
import { dumpOf } from "../../support/dump.ts";
import { waveformFixture } from "../../support/session.ts";

const VALUES = readFileSync(waveformFixture("values.vcd"), "latin1");
const vcd = (variables, body) =>
  `$scope module t $end ${variables.map((each) => `$var ${each} $end`).join("\n")} $upscope $end $enddefinitions $end\n${body}\n`;

test("random dumps, in any chunks, give what a plain sampler gives", () => {
  const entry = fc.oneof(
    fc.record({ tick: fc.integer({ min: 0, max: 2 }) }),
    fc.record({ clock: fc.constantFrom(..."01xz") }),
    fc.record({ other: fc.stringMatching(/^[01]{1,9}$/) }),
    fc.record({ digits: fc.stringMatching(/^[01xzXZ01]{1,100}$/, { size: "max" }) }),
  );
  const choices = fc.record({
    entries: fc.array(entry, { maxLength: 60, size: "max" }),
    width: fc.integer({ min: 1, max: 100 }),
    ends: fc.tuple(fc.nat(), fc.nat()),
    lowest: fc.integer({ min: -5, max: 5 }),
    codes: fc.shuffledSubarray(["!", "!!", "#", "b", "$", "1", "0!", "#1"], { minLength: 3 }),
    gap: fc.constantFrom("\n", "\r\n", " ", "\r", "\t\n "),
    options: fc.record({
      edge: fc.constantFrom("falling", "rising"),
      unknown: fc.constantFrom(0, 1),
      signed: fc.boolean(),
    }),
    chunk: fc.integer({ min: 1, max: 300 }),
  });
  const property = fc.property(choices, ({ entries, width, ends, lowest, codes, gap, options, chunk }) => {
    const [low, high] = ends.map((end) => end % width).sort((a, b) => a - b);
    const [edges, values, lines] = [[], [], []];
    let [time, level] = [0, undefined];
    for (const { tick, clock, other, digits } of entries) {
      time += tick ?? 0;
      if (clock && clock !== level && (clock === "1") === (options.edge === "rising")) edges.push(time);
      level = clock ?? level;
      if (digits) values.push({ time, digits: digits.slice(0, width) });
      const vector = other ? `b${other} ${codes[2]}` : `b${digits?.slice(0, width)} ${codes[1]}`;
      lines.push(tick !== undefined ? `#${time}` : clock ? clock + codes[0] : vector);
    }
    const expected = edges.map((edge) => {
      const { digits } = values.findLast((value) => value.time <= edge) ?? { digits: "x" };
      const bits = digits.padStart(width, /^[01]/.test(digits) ? "0" : "x").replace(/[xz]/gi, options.unknown);
      const value = BigInt(`0b${bits.slice(width - 1 - high, width - low)}`);
      const size = high - low + 1;
      return BigInt.asUintN(
        Math.max(64, Math.ceil(size / 32) * 32),
        options.signed ? BigInt.asIntN(size, value) : value,
      );
    });
    const variables = [`wire 1 ${codes[0]} clk`, `reg ${width} ${codes[1]} v [${lowest + width - 1}:${lowest}]`];
    const { load } = dumpOf(vcd([...variables, `reg 9 ${codes[2]} other`], lines.join(gap)), chunk);
    const loaded = load(`t.v[${lowest + high}:${lowest + low}]`, "t.clk", options);
    expect(loaded).toEqual({ values: expected, times: edges.map(BigInt), cycles: edges.map((_, at) => BigInt(at)) });
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});

test("damaged dumps give values or a UserError, and never a crash or a hang", () => {
  const pieces = [
    "$end",
    "$var",
    "$comment ",
    "$scope",
    "$upscope $end",
    "#",
    "#-1",
    "#1e9",
    "b",
    "r",
    "s\\",
    "[",
    ":",
    "\0",
    "\xff",
    " ",
    "\n",
    "99999999",
    "9".repeat(30),
  ];
  const damage = fc.record({
    at: fc.oneof(fc.nat(600), fc.nat(VALUES.length)),
    removed: fc.oneof(fc.nat(3), fc.nat(40), fc.constant(VALUES.length)),
    inserted: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary-ascii" })),
  });
  let loaded = 0;
  const property = fc.property(
    fc.array(damage, { maxLength: 4 }),
    fc.integer({ min: 20, max: 9000 }),
    (damages, chunk) => {
      const text = damages.reduce(
        (text, { at, removed, inserted }) => text.slice(0, at) + inserted + text.slice(at + removed),
        VALUES,
      );
      try {
        const { dump, load } = dumpOf(Buffer.from(text, "latin1"), chunk);
        dump.survey();
        for (const name of ["wide", "volts", "asc[0:3]", "xz"]) {
          const { values, times } = load(`tb.${name}`, "tb.clk", { maxBytes: 2 ** 20 });
          expect(values).toHaveLength(times.length);
        }
        loaded++;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 11, numRuns: 1000 });
  expect(loaded).toBeGreaterThan(200);
});

test("a dump cut at any byte never gives a value that the whole one does not have", () => {
  const text = vcd(
    ["wire 8 a v", "wire 8 ab w", "real 1 c r"],
    "#0\nb1 a\nb11 ab\nr1.25 c\n#10\nb101 ab\n#200\nb110 a\nr2.5 c",
  );
  const whole = dumpOf(text);
  for (let length = text.indexOf("#10"); length < text.length; length++) {
    const cut = dumpOf(text.slice(0, length));
    for (const name of ["t.v", "t.w", "t.r"]) {
      const { values, times } = cut.changes(name);
      expect(values).toEqual(whole.changes(name).values.slice(0, values.length));
      expect(times).toEqual(whole.changes(name).times.slice(0, times.length));
    }
    expect(cut.warnings.length > 0).toBe(text[length - 1] !== "\n");
  }
});

describe("what simulators write", () => {
  test.each([
    ["a byte order mark", `\uFEFF${VALUES.slice(VALUES.indexOf("$scope"))}`],
    ["CRLF", VALUES.replaceAll("\n", "\r\n")],
    ["one line", VALUES.replaceAll("\n", " ")],
    ["no final newline", VALUES.trimEnd()],
    ["a banner", `VCD info: dumping\n${VALUES}`],
    ["no $enddefinitions", VALUES.replace("$enddefinitions $end", "")],
    ["spaces in ranges", VALUES.replace("[127:0]", "[ 127 : 0 ]")],
    ["a comment that looks like changes", VALUES.replace("#10\n", "#10\n$comment b1 * 0# #99 $end\n")],
    ["a tail of zero bytes", `${VALUES}${"\0".repeat(100)}`],
  ])("%s changes nothing", (_, text) => {
    expect(dumpOf(text, 600).load("tb.wide[127:0]", "tb.clk")).toEqual(dumpOf(VALUES).load("tb.wide", "tb.clk"));
  });

  test("buses in pieces are joined, and array elements are not", () => {
    const variables = [
      "wire 1 a bus [0]",
      "wire 1 b bus [3]",
      "wire 2 c bus [2:1]",
      "reg 4 d mem[1]",
      "reg 4 e mem[0] [3:0]",
      "wire 1 a gap [0]",
      "wire 1 b gap [2]",
    ];
    const { changes } = dumpOf(vcd(variables, "#0 1a 0b b10 c b11 d b100 e #1 1b"));
    const all = (...names) => names.map((name) => changes(`t.${name}`).values.map(Number));
    expect(all("bus", "bus[3:2]", "bus[3]", "mem[1]", "mem[0]", "mem[0][2]")).toEqual([
      [5, 13],
      [1, 3],
      [0, 1],
      [3],
      [4],
      [1],
    ]);
    expect(() => changes("t.gap")).toThrow("bit 1 is not in the dump");
    expect(() => changes("t.bus[4]")).toThrow("declares [3:0]");
    expect(() => changes("t.bus[0:1]")).toThrow("against the declared range");
  });

  test("strings, reals, nine-state logic and escaped names", () => {
    const variables = ["string 0 a \\a.b#", "real 64 b r", "logic 4 c v[1:4]", "parameter 0 d p", "string 80 e name"];
    const { changes } = dumpOf(
      vcd(variables, "#0 sa\\040\\303\\251 a r1e-3 b bHLU- c r0.5 d sx e #1 s a r-inf b bW1 c #2 rnan b"),
    );
    expect(changes("t.a.b#").values).toEqual(["a é", ""]);
    expect(changes("t.r").values).toEqual([0.001, -Infinity, Number.NaN]);
    expect(changes("t.v").values).toEqual([0b1000n, 0b0001n]);
    expect(changes("t.v", { unknown: "mask" }).values).toEqual([0b0011n, 0b1110n]);
    expect([changes("t.p").values, changes("t.name").values]).toEqual([[0.5], ["x"]]);
  });

  test("times are exact beyond 2^53, and may have fractions", () => {
    const timesOf = (body) => dumpOf(vcd(["wire 1 ! c"], body)).changes("t.c").times;
    expect(timesOf("#3.0 0! #5000000000 1! #9007199254740993 0!")).toEqual([3n, 5000000000n, 9007199254740993n]);
    expect(timesOf("#3 0! #3.25 1!")).toEqual([3, 3.25]);
  });

  test("a bit of a vector can be the clock, whatever its other bits do", () => {
    const { load } = dumpOf(vcd(["wire 2 ! c [1:0]"], "#0 b00 ! #1 b10 ! #2 b11 ! #3 b00 !"));
    expect(load("t.c", "t.c[0]").times).toEqual([0n, 3n]);
  });

  test.each([
    ["#0 0! 1a ?? #1", /no value change, first at byte \d+/],
    ["#5 0! 1a #2 1!", /backwards, from 5 to 2/],
    ["#0 0!", /no value for t.v/],
  ])("%j loads with a warning", (body, warning) => {
    const { load, warnings } = dumpOf(vcd(["wire 1 ! c", "wire 1 a v"], body));
    expect(load("t.v", "t.c", { unknown: 1 }).values).toEqual([1n]);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });

  test.each([
    [Buffer.from(`\uFEFF${VALUES}`, "utf16le"), /UTF-16/],
    [vcd(["wire wide ! c"], ""), /\$var on line 1/],
    [vcd([], "#0"), /declares no variables/],
    [" \n", /is empty/],
  ])("case %# is refused with its cause", (content, message) => {
    expect(() => dumpOf(content)).toThrow(message);
  });
});

test("a window ends the reading, and samples beyond the budget are an error", () => {
  const text = vcd(["wire 1 ! c"], Array.from({ length: 20_000 }, (_, time) => `#${time} ${time % 2}!`).join("\n"));
  const { load, progress } = dumpOf(text, 1000);
  expect(load("t.c", "t.c", { beginTime: 3, endCycle: 4 }).cycles).toEqual([2n, 3n]);
  expect(progress.bytesRead).toBe(1000);
  expect(() => load("t.c", "t.c", { maxBytes: 10_000 })).toThrow("a window of cycles");
});
