// Makes the pictures in docs/images from the real editors' screens:
// npm run build && node test/run.mjs test/editors/make-pictures.ts
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../protocol/package.ts";
import { createScratch } from "../support/scratch.ts";
import {
  helixInTerminal,
  inTerminal,
  LENS,
  neovimCommand,
  pythonServers,
  SHIPPING,
  withCommandOnPath,
} from "./real-editors.ts";
import { screenToSvg } from "./screen-to-svg.ts";

async function neovim(scratch, size) {
  const settings = "set termguicolors number | colorscheme habamax";
  const env = withCommandOnPath(scratch);
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "first"],
  ]) {
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: scratch.root });
  }
  const terminal = inTerminal(scratch, neovimCommand(["-c", settings, "shipping.py"]), { env, ...size });
  await terminal.waitFor(LENS);
  terminal.type(":WaveScope heatmap\r34Goif len(prices) > 9 or customer.is_member:\rreturn 0.9 * sum(prices)\x1b");
  terminal.type(":botright 10new | call jobstart('wavescope zoom --budget 200', #{term: v:true})\r");
  terminal.type(":file what the agent sees\r\x17k13Gzt35G:echo\r");
  await terminal.waitFor(
    (screen) => screen.includes("unsaved") && screen.includes("(+") && /^[▎▌▊█].*is_member/m.test(screen),
  );
  return terminal;
}

async function helix(scratch, size) {
  const adapt = {
    "languages.toml": pythonServers(["wavescope"]),
    "config.toml": (shipped) => `theme = "onedark"\n${shipped}`,
  };
  const terminal = helixInTerminal(scratch, ["shipping.py"], { adapt, ...size });
  // Hints are drawn only after a key press.
  while (!LENS.test(terminal.screen())) await sleep(500, terminal.type("zz"));
  terminal.type("14Gzt33Gllll k");
  await terminal.waitFor("Rank:");
  return terminal;
}

const SCENES = [
  { name: "neovim", stage: neovim, columns: 103, rows: 41, ink: "#c7c7c7", paper: "#1c1c1c" },
  { name: "helix", stage: helix, columns: 96, rows: 35, ink: "#abb2bf", paper: "#282c34" },
];

mkdirSync(packagePath("docs", "images"), { recursive: true });
for (const { name, stage, ...look } of SCENES) {
  const scratch = createScratch({ "shipping.py": SHIPPING });
  try {
    const terminal = await stage(scratch, { columns: look.columns, rows: look.rows });
    writeFileSync(packagePath("docs", "images", `${name}.svg`), screenToSvg(terminal.colouredScreen(), look));
  } finally {
    await scratch.close();
  }
}
