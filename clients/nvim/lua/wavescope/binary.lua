-- Finds the command that starts the language server.
local M = {}

---@return string? script The build of the package that this plugin is part of, through any link.
local function packaged_script()
  local here = vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2))
  local package_root = here and vim.fs.normalize(here):match("^(.*)/clients/nvim/lua/")
  local script = package_root and package_root .. "/dist/wavescope.js"
  return script and vim.uv.fs_stat(script) and script or nil
end

---@return string[]? command
---@return string? reason Why there is none.
function M.find()
  local configured = require("wavescope.config").get().cmd
  if configured then
    if vim.fn.executable(configured[1]) == 1 then
      return configured
    end
    return nil, ("`%s`, from the option `cmd`, is not executable"):format(configured[1])
  end
  local script = packaged_script()
  if script and vim.fn.executable("node") == 1 then
    return { vim.fn.exepath("node"), script, "lsp" }
  end
  if vim.fn.executable("wavescope") == 1 then
    return { vim.fn.exepath("wavescope"), "lsp" }
  end
  return nil, ("`%s` is not on PATH; install it, or set the option `cmd`"):format(script and "node" or "wavescope")
end

return M
