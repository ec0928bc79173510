import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../protocol/package.ts";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { headlessNeovim, whenSynced } from "./real-editors.ts";

const PYRIGHT = [packagePath("node_modules", "pyright", "langserver.index.js"), "--stdio"];
const SLOW = packagePath("test", "editors", "slow-server.mjs");

async function opened(files, server, { pulls = true } = {}) {
  const scratch = scratchForTest(files);
  const [neovim, agent] = await Promise.all([headlessNeovim(scratch, Object.keys(files)), scratch.agent()]);
  if (server) {
    await neovim.lua(
      `local cmd, pulls = ...
      local capabilities = { textDocument = { diagnostic = { dynamicRegistration = pulls } } }
      for _, buf in ipairs(vim.api.nvim_list_bufs()) do
        vim.fn.bufload(buf)
        vim.lsp.start({ name = "main", cmd = cmd, root_dir = vim.fn.getcwd(), capabilities = capabilities }, { bufnr = buf })
      end
      assert(vim.wait(60000, function() return #vim.lsp.get_clients({ name = "main" }) == 1 end))`,
      [process.execPath, ...server],
      pulls,
    );
  }
  const state = async () => (await whenSynced(agent, "get_editor_state")).editors[0];
  const settled = () => expect.poll(async () => (await state()).diagnosticsState, { timeout: 90_000, interval: 100 });
  return { scratch, neovim, agent, state, settled };
}

describe.skipIf(lacks("nvim"))("the diagnostics of Neovim's other servers", () => {
  test.each([
    ["is asked", true],
    ["publishes", false],
  ])("answer an edit that breaks a type, and the one that mends it, where pyright %s", async (_, pulls) => {
    const files = {
      "cart.py": "def total(count: int) -> int:\n    return count * 2\n",
      "shop.py": "from cart import total\n\nprint(total(1))\nprint(missing)\n",
    };
    const { scratch, agent, state, settled } = await opened(files, PYRIGHT, { pulls });
    await settled().toBe("current");
    expect((await state()).diagnostics).toMatchObject([{ line: 4, message: '"missing" is not defined' }]);
    const edit = (old, replacement) => whenSynced(agent, "edit_buffer", { file: "cart.py", old, new: replacement });

    const error = { file: scratch.path("cart.py"), line: 2, column: 12, severity: "error", source: "Pyright" };
    const broken = await edit("count * 2", '"é" * count');
    expect(broken).toMatchObject({ diagnostics: { added: [error], removed: [] } });
    expect(broken.diagnostics.added[0].message).toContain('is not assignable to return type "int"');
    expect(await agent.text("zoom", { path: "cart.py", line: 1 })).toMatch(/\nerror 2:12 Type .* \(Pyright\)\n/);
    expect(await edit('"é" * count', "count * 3")).toMatchObject({
      diagnostics: { added: [], removed: [error] },
      diagnosticsState: "current",
    });

    const elsewhere = await edit("count: int", "count: int, tax: int");
    expect(elsewhere.diagnostics.added).toMatchObject([{ file: scratch.path("shop.py"), line: 3 }]);
    scratch.write("shop.py", "from cart import total\n\nprint(total(1, 2))\n");
    await settled().toBe("current");
    expect((await state()).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test.each([["versions"], ["no versions"]])(
    "of an older text are never given, from a server with %s",
    async (kind) => {
      const { scratch, neovim, state, settled } = await opened({ "a.txt": "wrong0\n" }, [SLOW, kind]);
      await settled().toBe("current");
      // Pauses shorter and longer than the server's delay, so that its answers arrive at every stage.
      // The endless one lasts until an answer is current, so that at least one such sample is checked.
      for (const [step, pause] of [50, 300, 450, 200, Infinity, 100, 500, 350].entries()) {
        const word = `wrong${step + 1}`;
        if (step % 3 === 2) {
          await neovim.command("write");
          scratch.write("a.txt", `${word}\n`);
        } else await neovim.keys(`cc${word}<Esc>`);
        for (const until = Date.now() + pause; Date.now() < until; await sleep(30)) {
          const { diagnostics, diagnosticsState } = await state();
          expect(diagnostics.map(({ message }) => message)).toEqual(diagnosticsState === "current" ? [word] : []);
          if (pause === Infinity && diagnosticsState === "current") break;
        }
      }
      await settled().toBe("current");
      expect((await state()).diagnostics).toMatchObject([{ message: "wrong8" }]);
    },
  );

  test("include a linter's until the text changes, errors first and at most 50", async () => {
    const { neovim, state } = await opened({ "a.txt": "é🚀 text\n".repeat(60) });
    expect(await state()).toMatchObject({ diagnostics: [], diagnosticsState: "unavailable" });
    await neovim.lua(`vim.diagnostic.set(vim.api.nvim_create_namespace("lint"), 0, vim.tbl_map(function(row)
      return { lnum = row, col = 7, severity = row == 59 and 1 or 2, message = "m" }
    end, vim.fn.range(60)))`);
    const { diagnostics, ...rest } = await state();
    expect(rest).toMatchObject({ diagnosticsState: "current", diagnosticsOmitted: 10 });
    expect([diagnostics.length, diagnostics[0]]).toMatchObject([50, { line: 60, column: 5, severity: "error" }]);
    await neovim.keys("x");
    expect(await state()).toMatchObject({ diagnostics: [], diagnosticsState: "partial" });
  });
});
