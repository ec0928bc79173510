import fc from "fast-check";
import { expect, test } from "vitest";
import { dumpOf } from "../../support/dump.ts";

const HEADER = `$scope module t $end $var wire 1 ! clk $end
$scope module a $end $var wire 1 # bit $end $var reg 70 long# wide $end $upscope $end
$scope module b $end $var real 64 % level $end $var string 0 & state $end $upscope $end
$upscope $end $enddefinitions $end\n`;
const SIGNALS = ["t.clk", "t.a.bit", "t.a.wide", "t.b.level", "t.b.state"];

test("a signal has the same samples and warnings, whatever was loaded before it", () => {
  const entry = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(0, 1, 1, 40, 5000, 2 ** 29, 2 ** 40) },
    { weight: 12, arbitrary: fc.stringMatching(/^[0101xZ][!#]$/) },
    { weight: 6, arbitrary: fc.stringMatching(/^b([01]{0,75}|[01xz]{1,20}) long#$/, { size: "max" }) },
    { weight: 3, arbitrary: fc.stringMatching(/^(r\d\.\d %|b[01]{1,3} %|s[01a]{0,3} &|junk)$/) },
  );
  const request = fc.record({
    signal: fc.constantFrom(...SIGNALS),
    options: fc.record(
      { edge: fc.constantFrom("rising", "change"), unknown: fc.constantFrom(1, "mask"), endCycle: fc.nat(6) },
      { requiredKeys: [] },
    ),
  });
  const choices = fc.record({
    entries: fc.array(entry, { maxLength: 150, size: "max" }),
    oddTime: fc.constantFrom("", "", "", "#0 0!", "#9007199254740993 0!", "#1.5 0!"),
    requests: fc.array(request, { minLength: 2, maxLength: 5 }),
    chunk: fc.integer({ min: 1, max: 200 }),
    room: fc.constantFrom(0, 600, 1100, 1 << 20, 1 << 20),
  });
  let replayed = 0;
  const property = fc.property(choices, ({ entries, oddTime, requests, chunk, room }) => {
    let time = 0;
    const lines = entries.map((entry) => {
      if (typeof entry === "string") return entry;
      time += entry;
      return `#${time}`;
    });
    const text = `${HEADER}${lines.join("\n")}\n${oddTime}\n`;
    const used = dumpOf(text, chunk, room);
    // The second time round, each signal finds its edges known from the one before.
    const alike = requests.map(({ signal }) => ({ signal, options: requests[0].options }));
    for (const { signal, options } of [...requests, ...alike]) {
      const fresh = dumpOf(text, chunk, 0);
      used.warnings.length = 0;
      expect(used.load(signal, "t.clk", options)).toEqual(fresh.load(signal, "t.clk", options));
      if (options.endCycle === undefined) expect(used.warnings).toEqual(fresh.warnings);
      if (used.progress.bytesRead === 0) replayed++;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
  expect(replayed).toBeGreaterThan(100);
});

test.each([
  [1 << 20, [false, false]],
  [16_000, [false, true]],
  [0, [true, true]],
])("with %i bytes for the journal, a near and a far signal need another pass: %j", (room, expected) => {
  const moment = (time) => `#${time} ${time % 2}! 1# b101 long# r0.12345678901234 %`;
  const { load, progress } = dumpOf(`${HEADER}${[...Array(2000).keys()].map(moment).join("\n")}\n`, 1000, room);
  load("t.a.bit", "t.clk");
  const passes = ["t.a.wide", "t.b.level"].map((signal) => {
    expect(load(signal, "t.clk").values).toHaveLength(1000);
    return progress.bytesRead > 0;
  });
  expect(passes).toEqual(expected);
});

test("the extent of a dump is known after any whole pass", () => {
  const { dump, load, progress } = dumpOf(`${HEADER}#3 0! #9 1!\n`);
  load("t.clk", "t.clk");
  expect(dump.survey()).toMatchObject({ changes: 2, firstTime: 3, lastTime: 9 });
  expect(progress.bytesRead).toBe(0);
});
