import { cpSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../../protocol/package.ts";
import { lacks } from "../../support/programs.ts";
import { waveformFixture } from "../../support/session.ts";
import { sharedSession } from "../../support/shared-session.ts";

const session = sharedSession({});

const DESIGN = {
  "soc/parts.sv": `interface bus; logic valid; endinterface
module sender (bus port); assign port.valid = 1; endmodule
module fast (input a, output y); wire shortcut = a;
  assign y = shortcut; endmodule
module slow #(parameter DEPTH = 1) (a, y);
  input a;
  output y; reg y, stage;
  task step(output o); o = stage; endtask
  always @* step(y);
endmodule`,
  "soc/extra.svh": "wire included = 0;",
  "soc/soc.sv": `module soc (input clk);
  \`include "extra.svh"
  wire a, y, locked;
  bus link ();
  sender sender (link);
  if (FAST) fast unit (.*);
  else slow #(2) unit (~a, y);
  for (genvar i = 0; i < 2; i++) begin : lane
    wire a = clk;
  end
  vendor_pll pll (.locked(locked));
  buf (a, clk);
  assign implicit = a;
  initial soc.unit.stage = 0;
endmodule`,
  "other/soc.v": "module soc; wire a; endmodule",
};

/** Scopes are objects, and signals the words of the key `_`. */
function declarations(scope) {
  return Object.entries(scope)
    .map(([name, inner]) =>
      name === "_"
        ? inner.replace(/\S+/g, "$$var wire 1 ! $& $$end")
        : `$scope module ${name} $end ${declarations(inner)} $upscope $end`,
    )
    .join("\n");
}

beforeAll(async () => {
  const { scratch } = session;
  cpSync(packagePath("test", "fixtures", "hardware"), scratch.root, { recursive: true });
  for (const [file, text] of Object.entries(DESIGN)) scratch.write(file, text.replaceAll("\n", "\r\n"));
  const soc = {
    _: "clk a y locked included implicit",
    link: { _: "valid" },
    genblk1: { unit: { _: "a y stage DEPTH" } },
    "lane[1]": { _: "a i" },
    pll: { _: "vco" },
  };
  scratch.write(
    "soc.vcd",
    `${declarations({ TOP: { _: "clk", soc, a: { _: "field" } }, nowhere: { _: "a" } })} $enddefinitions $end #0 0!\n`,
  );
  await session.value(`soc = open_reader("soc.vcd")`);
});

describe("source", () => {
  test.each([
    ["soc.a", "soc.sv:3", ["soc.sv:12"]],
    ["soc.lane[1].a", "soc.sv:9", ["soc.sv:9"]],
    ["soc.lane[1].i", "soc.sv:8", [], /no statement drives it/],
    ["soc.y", "soc.sv:3", ["parts.sv:4", "parts.sv:9"]],
    ["soc.genblk1.unit.y", "parts.sv:7", ["parts.sv:9"]],
    ["soc.genblk1.unit.a", "parts.sv:6", ["soc.sv:7"]],
    ["soc.genblk1.unit.DEPTH", "parts.sv:5", ["soc.sv:7"]],
    ["soc.genblk1.unit.stage", "parts.sv:7", ["soc.sv:14"]],
    ["soc.link.valid", "parts.sv:1", ["parts.sv:2"]],
    ["soc.included", "extra.svh:1", ["extra.svh:1"]],
    ["a.field", "soc.sv:3", ["soc.sv:12"]],
    ["clk", "soc.sv:1", [], /comes from outside/],
    ["soc.locked", "soc.sv:3", [], /connected at soc\/soc.sv:11 to vendor_pll/],
    ["soc.implicit", null, ["soc.sv:13"], /Not placed: soc declares no implicit/],
    ["soc.pll.vco", null, [], /Not placed: pll is an instance of vendor_pll/],
  ])("of %s", async (signal, declared, drivers, note) => {
    const source = await session.value(`soc.source("TOP.${signal}")`);
    const place = ({ file, line }) => file && `${file.replace("soc/", "")}:${line}`;
    expect([place(source), source.drivers.map(place), source.note]).toEqual([
      declared,
      drivers,
      note && expect.stringMatching(note),
    ]);
  });

  test("says when the workspace lacks the design, or the dump the signal", async () => {
    expect(await session.value(`soc.source(["nowhere.a"])`)).toEqual({
      "nowhere.a": { file: null, line: null, module: null, drivers: [], note: expect.stringMatching(/module nowhere/) },
    });
    expect(await session.error(`soc.source("TOP.soc.lokced")`)).toMatch(/Nearest: TOP.soc.locked/);
  });

  test("follows an edit of the source", async () => {
    session.scratch.write("soc/soc.sv", `\n${DESIGN["soc/soc.sv"]}`);
    expect(await session.value(`soc.source("TOP.soc.a")`)).toMatchObject({ line: 4, drivers: [{ line: 13 }] });
  });
});

test("the hunt in the manual gives what the manual shows", async () => {
  const manual = readFileSync(packagePath("docs", "hardware.md"), "utf8");
  const steps = [...manual.matchAll(/```python\n(.*?)```\s*```(json|text)\n(.*?)\n```/gs)];
  expect(steps.length).toBeGreaterThan(2);
  for (const [, code, format, shown] of steps) {
    expect(await session.value(code)).toEqual(format === "json" ? JSON.parse(shown) : shown);
  }
  expect(manual).toContain(await session.agent.text("zoom", { path: "bad.vcd" }));
});

describe("zoom on a dump", () => {
  const AXI = readFileSync(waveformFixture("axi_read.vcd"), "latin1");
  const overview =
    /Time 0 to 8997, in ticks of 1ns.*Likely clocks: tb.clk \(period 10\)\.\n.*\n {2}dut \d+\n.*open_session/s;

  test.each([
    ["axi.vcd", AXI],
    ["axi.vcd.gz", gzipSync(AXI)],
    ["long.vcd", AXI.replace("#8997\n", `${"b1 #99999\n".repeat(2e6)}#8997\nb1 #99999\n`)],
  ])("describes %s", async (path, content) => {
    session.scratch.write(path, content);
    expect(await session.agent.text("zoom", { path })).toMatch(overview);
  });

  test.skipIf(lacks("fst2vcd"))("describes an FST", async () => {
    expect(await session.agent.text("zoom", { path: waveformFixture("axi_read.fst") })).toMatch(overview);
  });

  test("keeps to the budget, and names the cause for what is no dump", async () => {
    const scopes = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`unit${at}`, { _: "a" }]));
    session.scratch.write("wide.vcd", `${declarations({ top: scopes })} $enddefinitions $end #0 0!\n`);
    const text = await session.agent.text("zoom", { path: "wide.vcd", budget: 300 });
    expect(text).toMatch(/… 29\d\d more scopes/);
    expect(text.length).toBeLessThanOrEqual(1200);
    session.scratch.write("notes.vcd", "notes\n");
    expect(await session.agent.error("zoom", { path: "notes.vcd" })).toMatch(/notes.vcd: it is not a VCD dump/);
  });
});
