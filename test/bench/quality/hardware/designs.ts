// Open designs, and how to simulate each. HARDWARE_CLONES names a folder with clones of YosysHQ/picorv32,
// alexforencich/verilog-axi and olofk/serv, and for outlines also lowRISC/ibex.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const CLONES = process.env.HARDWARE_CLONES;
if (!CLONES) console.log("Left out: HARDWARE_CLONES names no folder of clones. See docs/hardware.md.");

/** Whole numbers below a bound, the same for a seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** RV32I: every register is set, and then come arithmetic, loads, stores and short branches. */
function randomProgram(length) {
  const random = seeded(1);
  const register = () => 1 + random(7);
  const encode = (high, rs1, funct3, rd, opcode) => (high << 20) | (rs1 << 15) | (funct3 << 12) | (rd << 7) | opcode;
  const kinds = [
    () => encode(random(4096), register(), [0, 2, 3, 4, 6, 7][random(6)], register(), 0x13),
    () => encode(register(), register(), random(8), register(), 0x33),
    () => encode(0x400 | register(), register(), [0, 5][random(2)], register(), 0x33),
    () => encode(random(4096), random(32), random(8), register(), [0x37, 0x17][random(2)]),
    () => encode(0x780 + 4 * random(8), 0, [0, 1, 2, 4, 5][random(5)], register(), 0x03),
    () => encode(0x780 | register(), 0, random(3), 4 * random(8), 0x23),
    () => encode(register(), register(), [0, 1, 4, 5, 6, 7][random(6)], 8, 0x63),
  ];
  const start = Array.from({ length: 7 }, (_, at) => encode(random(4096), 0, 0, at + 1, 0x13));
  const words = [...start, ...Array.from({ length }, () => kinds[random(kinds.length)]())];
  return Array.from({ length: 512 }, (_, at) => ((words[at] ?? 0x6f) >>> 0).toString(16)).join("\n");
}

const bench = (cycles, body) => `module bench;
  reg clk = 1, rst = 1;
  always #5 clk = ~clk;
  ${body}
  initial begin $dumpfile("sim.vcd"); $dumpvars(0, bench); repeat (4) @(posedge clk); rst <= 0; repeat (${cycles}) @(posedge clk); $finish; end
endmodule
`;

const inFolder = (root, folder, pattern) =>
  readdirSync(join(root, folder)).flatMap((file) => (pattern.test(file) ? `${folder}/${file}` : []));

/** Every input but the clocks and resets takes a random value in each cycle. Bursts are kept short. */
function randomStimulus(root, module) {
  const inputs = [
    ...readFileSync(join(root, `rtl/${module}.v`), "utf8").matchAll(/^\s*input\s+wire\s+(?:\[.*\])?\s*(\w+)/gm),
  ];
  const driven = inputs.map(([, name]) => name).filter((name) => !/(?:clk|rst)$/.test(name));
  const ports = inputs.map(([, name]) => `.${name}(${driven.includes(name) ? name : name.slice(-3)})`);
  const stimulusFor = (name) =>
    /(?:len|size|burst)$/.test(name) ? "$random & 1" : /addr$/.test(name) ? "$random & 63" : "$random";
  return `reg [31:0] ${driven.map((name) => `${name} = 0`).join(", ")};
  always @(posedge clk) begin ${driven.map((name) => `${name} <= ${stimulusFor(name)};`).join(" ")} end
  ${module} #(.ADDR_WIDTH(8)) dut (${ports.join(", ")});`;
}

/** `sources` are what is compiled, and where bugs are planted. */
export const DESIGNS = {
  picorv32: {
    sources: () => ["picorv32.v"],
    bench: () =>
      bench(
        600,
        `wire valid; wire [31:0] addr, wdata; wire [3:0] wstrb; reg [31:0] memory [0:511];
  initial $readmemh("program.hex", memory);
  always @(posedge clk) if (valid && wstrb) memory[addr >> 2] <= wdata;
  picorv32 dut (.clk(clk), .resetn(!rst), .mem_valid(valid), .mem_ready(valid), .mem_addr(addr), .mem_wdata(wdata),
    .mem_wstrb(wstrb), .mem_rdata(memory[addr >> 2]));`,
      ),
  },
  "verilog-axi": {
    sources: (root) => inFolder(root, "rtl", /^axi_(?:dp_ram|ram_\w+_if)\.v$/),
    bench: (root) => bench(300, randomStimulus(root, "axi_dp_ram")),
  },
  serv: {
    sources: (root) => [
      ...inFolder(root, "rtl", /\.v$/),
      ...inFolder(root, "servile", /\.v$/),
      ...inFolder(root, "servant", /^servant(?:_(?:gpio|mux|ram|timer))?\.v$/),
    ],
    bench: () =>
      bench(
        3000,
        `servant #(.memfile("program.hex"), .memsize(2048), .sim(1)) dut (.wb_clk(clk), .wb_rst(rst), .q());`,
      ),
  },
};

/** Writes the bench into a copy of the clone, and leaves the dump there. False if that does not compile or end. */
export function simulate(name, root, dump) {
  const design = DESIGNS[name];
  writeFileSync(join(root, "bench.v"), design.bench(root));
  writeFileSync(join(root, "program.hex"), randomProgram(200));
  const options = { cwd: root, stdio: "ignore", timeout: 20_000, killSignal: "SIGKILL" };
  try {
    execFileSync("iverilog", ["-g2012", "-s", "bench", "-o", "sim", "bench.v", ...design.sources(root)], options);
    execFileSync("vvp", ["-n", "sim"], options);
  } catch {
    return false;
  }
  renameSync(join(root, "sim.vcd"), join(root, dump));
  return true;
}
