-- :checkhealth wavescope
local M = {}

local VERSION_TIMEOUT_MS = 10 * 1000

local function check_options()
  local _, faults = require("wavescope.config").get()
  for _, fault in ipairs(faults) do
    vim.health.warn(fault, "See :help wavescope-options")
  end
  if #faults == 0 then
    vim.health.ok("The options are valid")
  end
end

local function check_command()
  local cmd, reason = require("wavescope.binary").find()
  if not cmd then
    return vim.health.error(assert(reason))
  end
  local run = vim.system(vim.list_extend(vim.list_slice(cmd), { "--version" })):wait(VERSION_TIMEOUT_MS)
  if run.code == 0 then
    vim.health.ok(("WaveScope %s: `%s`"):format(vim.trim(run.stdout), table.concat(cmd, " ")))
  else
    vim.health.error(("`%s` fails: %s"):format(table.concat(cmd, " "), run.stderr), "It needs Node 20 or later")
  end
end

local function check_buffers()
  local halted = require("wavescope.client").halted()
  if halted then
    return vim.health.warn("Not running: " .. halted, "Run :WaveScope start")
  end
  local count = #require("wavescope.documents").all()
  if count > 0 then
    vim.health.ok(("Attached to %d buffer%s"):format(count, count == 1 and "" or "s"))
  else
    vim.health.info("Attached to no buffer: it starts with the first file")
  end
  for _, info in ipairs(vim.fn.getbufinfo({ buflisted = 1, bufloaded = 1 })) do
    local objection = info.name ~= ""
      and vim.bo[info.bufnr].buftype == ""
      and require("wavescope.eligibility").objection(info.bufnr)
    if objection then
      vim.health.info(("%s is left alone: %s"):format(vim.fn.fnamemodify(info.name, ":~:."), objection))
    end
  end
end

function M.check()
  vim.health.start("WaveScope")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("The plugin needs Neovim 0.11 or later")
  end
  check_options()
  check_command()
  check_buffers()
  vim.health.info("`wavescope status` shows the daemon, its editors and agents, and its log")
end

return M
