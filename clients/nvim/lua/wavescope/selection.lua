-- The visual selection. It outlives visual mode, since people select, press Esc and turn to their agent.
-- It ends when the buffer is edited or the cursor leaves its lines.
local documents = require("wavescope.documents")
local position = require("wavescope.position")

local M = {}

---Visual and select modes, as the visual mode of the same shape.
local SHAPES = { v = "v", V = "V", ["\22"] = "\22", s = "v", S = "V", ["\19"] = "\22" }

---The version at which each document's `'<` and `'>` marks were a selection.
---@type table<wavescope.Document, integer>
local selected_at = setmetatable({}, { __mode = "k" })

---@return string? shape Nothing outside visual and select mode.
function M.shape()
  return SHAPES[vim.api.nvim_get_mode().mode:sub(1, 1)]
end

---A block is reported as everything from its first corner to its last.
---@param buf integer
---@param shape string
---@param from integer[] As `getpos()` gives.
---@param to integer[]
---@return lsp.Range
local function range_between(buf, shape, from, to)
  if from[2] > to[2] or (from[2] == to[2] and from[3] > to[3]) then
    from, to = to, from
  end
  local last_line = vim.fn.getbufoneline(buf, to[2])
  local start, stop = from[3] - 1, math.min(to[3] - 1, #last_line)
  if shape == "V" then
    start, stop = 0, #last_line
  elseif vim.o.selection ~= "exclusive" then
    stop = stop + #vim.fn.matchstr(last_line, ".", stop)
  end
  return { start = position.to_lsp(buf, from[2] - 1, start), ["end"] = position.to_lsp(buf, to[2] - 1, stop) }
end

---Call after each change of mode and each move: a selection may be made and left between two reports.
function M.track()
  local document = documents.get(vim.api.nvim_get_current_buf())
  if not document then
    return
  end
  local row = vim.fn.line(".")
  if M.shape() then
    selected_at[document] = document.version
  elseif row < vim.fn.line("'<") or row > vim.fn.line("'>") then
    selected_at[document] = nil
  end
end

---@param win integer
---@param document wavescope.Document The one that the window shows.
---@return lsp.Range?
function M.get(win, document)
  local shape = win == vim.api.nvim_get_current_win() and M.shape()
  if shape then
    return range_between(document.buf, shape, vim.fn.getpos("v"), vim.fn.getpos("."))
  end
  if selected_at[document] ~= document.version then
    return nil
  end
  return vim.api.nvim_win_call(win, function()
    local from, to, row = vim.fn.getpos("'<"), vim.fn.getpos("'>"), vim.fn.line(".")
    return from[2] <= row and row <= to[2] and range_between(document.buf, vim.fn.visualmode(), from, to) or nil
  end)
end

return M
