-- :WaveScope review, which puts what the current change did and left behind into the quickfix list.
local M = {}

---A first review waits for the index.
local TIMEOUT_MS = 60000
local START_MS = 3000
local TYPES = { error = "E", warning = "W", info = "I" }

---@class wavescope.Finding
---@field uri string
---@field line integer
---@field severity "error"|"warning"|"info"
---@field text string

---@return vim.lsp.Client?
local function running_client()
  return vim.lsp.get_clients({ name = "wavescope" })[1]
end

---@param base string? A git ref. The default is HEAD.
function M.run(base)
  vim.wait(START_MS, function()
    return running_client() ~= nil
  end, 10)
  local client = running_client()
  local reply, failure = nil, "it is not running; open a file of the project"
  if client then
    reply, failure = client:request_sync("wavescope/review", { base = base or "HEAD" }, TIMEOUT_MS)
  end
  if not reply or reply.err then
    vim.notify(reply and reply.err.message or ("WaveScope: no review (%s)"):format(failure), vim.log.levels.WARN)
    return
  end
  local result = reply.result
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
