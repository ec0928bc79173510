-- Peaks, hotspots, details and merging of the current buffer. Each waits for its answer, so it works in mappings and macros.
local documents = require("wavescope.documents")
local position = require("wavescope.position")

local M = {}

local TIMEOUT_MS = 5000

---@class wavescope.Landmark
---@field label string
---@field position lsp.Position
---@field detail string

---@param buf integer
---@return wavescope.Document? document
---@return string? reason
local function attached_document(buf)
  local client = require("wavescope.client")
  local objection = require("wavescope.eligibility").objection(buf)
  if objection then
    return nil, "this buffer is left alone: " .. objection
  end
  client.attach(buf)
  vim.wait(TIMEOUT_MS, function()
    return documents.get(buf) ~= nil or client.halted() ~= nil
  end, 10)
  return documents.get(buf), "not running: " .. (client.halted() or "it is still starting")
end

---@param method string
---@param command string? For `workspace/executeCommand`.
---@return any result Nothing after a failure, which has then been shown.
local function ask(method, command)
  local document, reason = attached_document(vim.api.nvim_get_current_buf())
  if document then
    local params = command and { command = command, arguments = { document.uri } }
      or { textDocument = { uri = document.uri }, position = position.of_cursor(0) }
    local reply, failure = document.client:request_sync(method, params, TIMEOUT_MS, document.buf)
    if reply and not reply.err then
      return reply.result or {}
    end
    reason = reply and reply.err.message or ("no answer (%s)"):format(failure or "not running")
  end
  vim.notify("WaveScope: " .. reason, vim.log.levels.WARN)
end

---@param method string
---@param what "peaks"|"hotspots" The field of its result.
local function list(method, what)
  local result = ask(method)
  if not result then
    return
  end
  ---@type wavescope.Landmark[]
  local landmarks = result[what] or {}
  if #landmarks == 0 then
    vim.notify(("WaveScope: this file has no %s"):format(what))
    return
  end
  local buf = vim.api.nvim_get_current_buf()
  local items = vim.tbl_map(function(landmark)
    local row, byte = position.from_lsp(buf, landmark.position)
    return { bufnr = buf, lnum = row + 1, col = byte + 1, text = landmark.label .. "  " .. landmark.detail }
  end, landmarks)
  vim.fn.setloclist(0, {}, " ", { title = "WaveScope " .. what, items = items })
  vim.cmd.lopen({ count = math.min(#items, 10) })
end

function M.list_peaks()
  list("wavescope/peaks", "peaks")
end

function M.list_hotspots()
  list("wavescope/heatmap", "hotspots")
end

---@param count integer How many peaks to move down, or up if negative. It stops at the last there is.
function M.jump(count)
  local result = ask("wavescope/peaks")
  local row, direction = vim.fn.line(".") - 1, count > 0 and 1 or -1
  ---@type wavescope.Landmark[]
  local ahead = vim.tbl_filter(function(peak)
    return (peak.position.line - row) * direction > 0
  end, result and result.peaks or {})
  table.sort(ahead, function(a, b)
    return a.position.line * direction < b.position.line * direction
  end)
  local target = ahead[math.min(math.abs(count), #ahead)]
  if target then
    position.jump(vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf(), target.position)
  end
end

---Opens a float about the declaration around the cursor.
function M.details()
  local hover = ask("wavescope/details")
  if hover and hover.contents then
    local lines = vim.lsp.util.convert_input_to_markdown_lines(hover.contents)
    vim.lsp.util.open_floating_preview(lines, "markdown", { focus_id = "wavescope" })
  elseif hover then
    vim.notify("WaveScope: the cursor is in no declaration")
  end
end

---It waits too, so that `:WaveScope merge | write` saves the merged text.
function M.merge()
  ask("workspace/executeCommand", "wavescope.merge")
end

return M
