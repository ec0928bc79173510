import { expect, test } from "vitest";
import { graphFrom } from "../../support/marked-project.ts";
import { factsOf } from "../../support/marked-sample.ts";

const FILES = {
  "leaf.v": `module leaf #(parameter N = 1) (
  input clk, d,
  output reg [1:0] q);
  always @(posedge clk) q[N] <= d;
endmodule`,
  "top.sv": `module top (input clk);
  wire [1:0] w;
  wire d = w[0];
  leaf #(.N(0)) named (.clk, .d(d), .q(w));
  leaf ordered (clk, ~d, {w[1], spare});
  leaf open (.clk, .q());
  assign spare = w[1];
  initial force named.q = 0;
endmodule`,
};

test.each([
  ["leaf.v#leaf.q", ["leaf.v:4 write", "top.sv:4 read", "top.sv:5 read", "top.sv:6 read", "top.sv:8 write"]],
  ["leaf.v#leaf.d", ["leaf.v:4 read", "top.sv:4 write", "top.sv:5 write"]],
  ["leaf.v#leaf.N", ["leaf.v:4 read", "top.sv:4 write"]],
  ["top.sv#top.w", ["top.sv:3 read", "top.sv:4 write", "top.sv:5 write", "top.sv:7 read"]],
  ["top.sv#top.d", ["top.sv:3 write", "top.sv:4 read", "top.sv:5 read"]],
])("what drives %s writes it", async (id, expected) => {
  const uses = (await graphFrom(FILES)).edgesTo(id).map(({ file, line, access }) => `${file}:${line} ${access}`);
  expect([...new Set(uses)].sort()).toEqual(expected);
});

test.each([
  ["an unindented directive", "module m;\n\treg a;\n`ifdef X\n\twire b;\n`endif\n\tassign c = a;\nendmodule", "m 0-6"],
  ["an error", "module m;\nwire = (;\ntask t;\nendtask\nendmodule\nmodule\n  n(a);\nendmodule", "m 0-4, t 2-3, n 5-7"],
  [
    "a name that became a keyword",
    "module m;\ntask expect;\nendtask\nendmodule\nmodule n;\nendmodule",
    "m 0-3, expect 1-2, n 4-5",
  ],
])("a module with %s ends at its endmodule", async (_, text, spans) => {
  const { declarations } = await factsOf("a.v", text);
  expect(declarations.map(({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`).join(", ")).toBe(spans);
});
