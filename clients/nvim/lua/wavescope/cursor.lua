-- Tells the server which buffer is active, and where its cursor and selection are.
local documents = require("wavescope.documents")
local position = require("wavescope.position")
local selection = require("wavescope.selection")

local M = {}

---@type any Neovim's types know only the standard methods.
local METHOD = "wavescope/cursor"

---An agent's question flushes the cursor. This only bounds what a blocked or suspended editor leaves unreported.
local REPORT_DELAY_MS = 50

local timer = assert(vim.uv.new_timer())
---@type integer?
local last_window
---@type table?
local last_report

---@param win integer?
---@return wavescope.Document?
local function document_in(win)
  return win and vim.api.nvim_win_is_valid(win) and documents.get(vim.api.nvim_win_get_buf(win)) or nil
end

---The window of the file being worked on. It stays the same while the person is in a terminal, a picker or the help.
---@return integer?
function M.window()
  local current = vim.api.nvim_get_current_win()
  if document_in(current) then
    last_window = current
  elseif not document_in(last_window) then
    last_window = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(document_in)
  end
  return last_window
end

---Sends pending edits, then the cursor if it is news.
function M.report()
  timer:stop()
  documents.flush()
  local win = M.window()
  local document = document_in(win)
  if not win or not document then
    return
  end
  local params = {
    textDocument = { uri = document.uri },
    position = position.of_cursor(win),
    selection = selection.get(win, document),
  }
  if not vim.deep_equal(last_report, params) then
    last_report = params
    document.client:notify(METHOD, params)
  end
end

---Makes a window the one being worked in, though the keyboard may be in a terminal.
---@param win integer
function M.work_in(win)
  last_window = win
  M.report()
end

---The server knows no cursor in a document that has just been opened, or opened again.
function M.report_anew()
  last_report = nil
  M.report()
end

function M.report_soon()
  if not timer:is_active() then
    timer:start(REPORT_DELAY_MS, 0, vim.schedule_wrap(M.report))
  end
end

---@param group integer
function M.watch(group)
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "ModeChanged", "BufEnter", "WinEnter" }, {
    group = group,
    callback = function()
      selection.track()
      M.report_soon()
    end,
  })
  vim.api.nvim_create_autocmd("WinLeave", {
    group = group,
    callback = function()
      M.window()
    end,
  })
  vim.api.nvim_create_autocmd({ "FocusLost", "VimSuspend" }, { group = group, callback = M.report })
end

return M
