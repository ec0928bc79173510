-- :WaveScope review, which puts what the current change did and left behind into the quickfix list.
local M = {}

---A first review waits for the index.
local TIMEOUT_MS = 60000
local TYPES = { error = "E", warning = "W", info = "I" }

---@class wavescope.Finding
---@field uri string
---@field line integer
---@field severity "error"|"warning"|"info"
---@field text string

---@param base string? A git ref. The default is HEAD.
function M.run(base)
  local result = require("wavescope.navigation").ask("wavescope/review", { base = base }, TIMEOUT_MS)
  if not result then
    return
  end
  ---@type wavescope.Finding[]
  local findings = result.findings
  local items = vim.tbl_map(function(finding)
    local filename = vim.uri_to_fname(finding.uri)
    return { filename = filename, lnum = finding.line + 1, type = TYPES[finding.severity], text = finding.text }
  end, findings)
  vim.fn.setqflist({}, " ", { title = "WaveScope review since " .. result.since, items = items })
  if #items == 0 then
    vim.notify("WaveScope: no changes since " .. result.since)
  else
    vim.cmd.copen({ count = math.min(#items, 10) })
  end
  if #result.notes > 0 then
    vim.notify("WaveScope: " .. table.concat(result.notes, " "), vim.log.levels.WARN)
  end
end

return M
