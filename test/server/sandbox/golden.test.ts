import { cpSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { apiDocs } from "../../../server/sandbox/reference/topics.ts";
import expected from "../../fixtures/waveforms/expected.json";
import { lacks } from "../../support/programs.ts";
import { python, waveformFixture } from "../../support/session.ts";
import { sharedSession } from "../../support/shared-session.ts";

const session = sharedSession();
beforeAll(() => cpSync(waveformFixture("."), session.scratch.root, { recursive: true }));

for (const format of ["vcd", "fst"]) {
  describe.skipIf(format === "fst" && lacks("fst2vcd"))(`as ${format}`, () => {
    const open = (file) => `r = open_reader("${file.replace("vcd", format)}")`;

    test.each(expected.samples)(
      "$signal of $file with $options",
      async ({ file, signal, clock, options, ...known }) => {
        const loaded = await session.value(`${open(file)}
w = r.load_waveform("${signal}", clock="${clock}", **${python(options)})
{"width": w.width, "first_cycle": w.clock[0], "time": w.time.tolist(), "value": w.value.tolist()}`);
        expect(loaded).toEqual(known.correct ?? known.peer);
      },
    );

    test.each(expected.patterns)("pattern $id", async ({ file, clock, signals, code, ...known }) => {
      const loads = Object.entries(signals).map(([name, path]) => `${name} = r.load_waveform("${path}", "${clock}")`);
      const found = await session.value(`${open(file)}\n${loads.join("\n")}
m = ${code}
{"start": m.start.value.tolist(), "end": m.end.value.tolist(), "duration": m.duration.value.tolist(),
 "status": [MatchStatus(each).name for each in m.status.value],
 "captures": {name: wave.value.tolist() for name, wave in m.captures.items()}}`);
      expect(found).toEqual(known.correct ?? known.peer);
    });
  });
}

test("the example in the manual prints what the manual says", async () => {
  const manual = readFileSync(new URL("../../../docs/sessions.md", import.meta.url), "utf8");
  const [, code, printed] = manual.match(/```python\n(.*?)```.*?```text\n(.*?)```/s);
  expect(await session.run(code)).toMatchObject({ output: printed, error: null });
  expect(printed).toBe("900 134.70\n143 4.8\n");
  expect((await session.value("done")).warning).toMatch(/shared a response.*channel=/);
});

test("reads matched through a channel are those that the testbench logged", async () => {
  const logged = readFileSync(waveformFixture("axi_read.truth.txt"), "utf8").match(/^\d+\s+\d+/gm);
  const [reads, summary] = await session.value(`r = open_reader("axi_read.vcd")
m = Pattern().wait(r.eval("tb.arvalid & tb.arready", "tb.clk")).wait(r.eval("tb.rvalid & tb.rready", "tb.clk"), channel="r").match()
[f"{each.start} {each.end}" for each in m.filter_valid()], m`);
  expect(reads).toEqual(logged);
  expect(summary).toEqual({
    type: "MatchResult",
    total: 144,
    ok: 141,
    timeout: 3,
    require_violated: 0,
    duration_preview: expect.any(Array),
    captures_keys: [],
  });
});

describe("get_api_docs", () => {
  const topics = apiDocs("").match(/^[a-z]+(?=:)/gm);

  test("lists its topics, and names them again for an unknown one", async () => {
    expect(topics).toContain("cheatsheet");
    expect(await session.agent.text("get_api_docs")).toContain("pattern: ");
    expect(await session.agent.text("get_api_docs", { topic: "MatchResult" })).toContain("filter_valid");
    expect(await session.agent.error("get_api_docs", { topic: "nope" })).toMatch(/Unknown topic "nope".*cheatsheet/s);
  });

  test.each(topics)("the examples of %s give what they show", async (topic) => {
    await session.agent.call("reset_session", { sid: session.sid });
    const text = await session.agent.text("get_api_docs", { topic });
    const examples = [...text.matchAll(/^>>> (.*)(?:\n(?!>>>)(.+))?/gm)];
    expect(examples.length).toBeGreaterThan(1);
    for (const [, code, shown = "null"] of examples)
      expect.soft(await session.value(code), code).toEqual(JSON.parse(shown));
  });

  test("names every function that np has", async () => {
    const names = await session.value("[name for name in dir(np) if name[0] != '_']");
    const isType = /int\d|^(bool_?|object_|float64|dtype|ndarray|nan|inf|pi)$/;
    const words = apiDocs("np").split(/\W+/);
    expect(names.filter((name) => !isType.test(name) && !words.includes(name))).toEqual([]);
  });
});
