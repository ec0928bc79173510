import fc from "fast-check";
import { expect, test } from "vitest";
import { diffDumps } from "../../../server/waveform/diff/diff.ts";
import { dumpOf } from "../../support/dump.ts";

const vcd = (variables, body, head = "") =>
  `${head} $scope module t $end ${variables.map((each) => `$var ${each} $end`).join("\n")} $upscope $end $enddefinitions $end\n${body}\n`;

function diff(first, second, options = {}, chunk) {
  const [a, b] = [dumpOf(first, chunk), dumpOf(second, chunk)];
  const { differences, ...rest } = diffDumps(a.dump, b.dump, { edge: "falling", ...options });
  const found = differences.map(({ signal, time, a, b }) => `${signal} ${time} ${a.text} ${b.text}`);
  return { found, ...rest, warnings: [...a.warnings, ...b.warnings] };
}

test("random dumps, in any chunks and with other codes, differ where their values first do", () => {
  const change = fc.record({ time: fc.nat(12), signal: fc.nat(2), digits: fc.stringMatching(/^[0011xz]{1,3}$/) });
  const changes = fc.array(change, { maxLength: 25 });
  const property = fc.property(changes, changes, fc.integer({ min: 1, max: 200 }), (shared, extra, chunk) => {
    const runs = [shared, [...shared, ...extra.slice(0, 2)]].map((run) => run.toSorted((a, b) => a.time - b.time));
    const extended = (digits) => digits.padStart(3, digits[0] === "1" ? "0" : digits[0]);
    const texts = runs.map((run, side) => {
      const codes = side ? ["c", "a", "bb"] : ["!", "#", "$"];
      const lines = run.map(
        ({ time, signal, digits }) => `#${time} b${side ? extended(digits) : digits} ${codes[signal]}`,
      );
      return vcd(
        codes.map((code, at) => `reg 3 ${code} s${at}`),
        `#0 bx ${codes[0]}\n${lines.join("\n")}\n#13`,
      );
    });
    const held = (run, signal, time) =>
      extended(run.findLast((each) => each.signal === signal && each.time <= time)?.digits ?? "x");
    const expected = [0, 1, 2].flatMap((signal) => {
      const time = [...Array(13).keys()].find((time) => held(runs[0], signal, time) !== held(runs[1], signal, time));
      return time === undefined ? [] : `t.s${signal} ${time} ${runs.map((run) => held(run, signal, time)).join(" ")}`;
    });
    const { found } = diff(...texts, {}, chunk);
    expect(found.toSorted()).toEqual(expected);
    const times = found.map((line) => Number(line.split(" ")[1]));
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

const CLOCKED = ["wire 1 ! clk", "reg 4 a v [3:0]"];

test("a clock hides glitches, and pairs cycles of another period", () => {
  const good = vcd(CLOCKED, "#0 1! b0 a #5 0! #10 1! b1 a #15 0! #20 1! b10 a #25 0!");
  const glitchy = vcd(CLOCKED, "#0 1! b0 a #5 0! #10 1! b11 a #11 b1 a #15 0! #20 1! b10 a #25 0!");
  const slow = vcd(CLOCKED, "#0 1! b0 a #50 0! #100 1! b1 a #150 0! #200 1! b11 a #250 0!");
  expect(diff(good, glitchy).found).toEqual(["t.v[3:0] 10 0001 0011"]);
  expect(diff(good, glitchy, { clock: "t.clk" }).found).toEqual([]);
  expect(diff(good, slow, { clock: "t.clk" }).found).toEqual(["t.v[3:0] 25 0010 0011"]);
});

test("another timescale, width or spelling of a value is no difference", () => {
  const first = vcd(["reg 4 a v [3:0]", "real 1 r r"], "#0 b1 a r1 r #2 b10 a #3 b11 a", "$timescale 10 ns $end");
  const second = vcd(
    ["reg 5 a v [4:0]", "real 1 r r"],
    "#0 bLH a r1.0 r #20000 b10 a #30000 b0 a",
    "$timescale 1ps $end",
  );
  expect(diff(first, second).found).toEqual(["t.v[3:0] 3 0011 00000"]);
});

test("events differ where only one fires", () => {
  const [first, second] = ["#4 1e", "#6 1e"].map((firing) =>
    vcd(["event 1 e e"], `#0 $dumpvars 1e $end #2 1e ${firing} #9`),
  );
  expect(diff(first, second).found).toEqual(["t.e 4 1 0"]);
});

test("within a time, a cause comes before its effect, under each of its names", () => {
  const variables = ["wire 1 e effect", "wire 1 c cause", "wire 1 c alias"];
  const names = (body, head) =>
    diff(vcd(variables, "#0 0e 0c #5", head), vcd(variables, `#0 0e 0c #5 ${body}`, head)).found.map(
      (line) => line.split(" ")[0],
    );
  expect(names("1c 1e")).toEqual(["t.cause", "t.alias", "t.effect"]);
  expect(names("1e 1c", "$version Icarus Verilog $end")).toEqual(["t.cause", "t.alias", "t.effect"]);
});

test("what only one dump has is set aside: signals, a later end, and time without dumping", () => {
  const first = vcd([...CLOCKED, "wire 1 o old"], "#0 b0 a #5 $dumpoff bx a $end #8 $dumpon b1 a $end #9");
  const second = vcd([...CLOCKED, "wire 1 n new"], "#0 b0 a #6 b1 a #20 b10 a");
  expect(diff(first, second)).toEqual({
    found: [],
    onlyInA: ["t.old"],
    onlyInB: ["t.new"],
    warnings: [expect.stringMatching(/ends at time 9, before/), expect.stringMatching(/turned off at time 5/)],
  });
});

test("a scope narrows the comparison, and one that holds nothing is an error", () => {
  const [first, second] = ["0", "1"].map((level) => vcd(["wire 1 a a", "wire 1 b ab"], `#0 ${level}a ${level}b`));
  expect(diff(first, second, { scope: "t.a" }).found).toEqual(["t.a 0 0 1"]);
  expect(() => diff(first, second, { scope: "u" })).toThrow(/no signal lies in "u". Nearest scopes: t/);
  expect(() => diff(first, second.replace("module t", "module u"))).toThrow(/share no signal's path/);
});
