-- What the server may ask of the editor on an agent's behalf.
local attach_queue = require("wavescope.attach_queue")
local cursor = require("wavescope.cursor")
local diagnostics = require("wavescope.diagnostics")
local documents = require("wavescope.documents")
local position = require("wavescope.position")
local reload = require("wavescope.reload")
local selection = require("wavescope.selection")

local FLASH_MS = 1500
local flash_namespace = vim.api.nvim_create_namespace("wavescope.flash")

---@param buf integer
---@param first integer 0-based line.
---@param last integer
local function flash(buf, first, last)
  vim.hl.range(buf, flash_namespace, "WaveScopeFlash", { first, 0 }, { last, 0 }, { regtype = "V", timeout = FLASH_MS })
end

---@param buf integer
local function close_undo_step(buf)
  vim.api.nvim_buf_call(buf, function()
    vim.cmd("let &g:undolevels = &g:undolevels")
  end)
end

---@param params? { reload?: string[], first?: boolean }
---@return table
local function sync(_, params)
  local client, before_reload = require("wavescope.client"), nil
  params = type(params) == "table" and params or {}
  client.catch_up()
  for _, uri in ipairs(params.reload or {}) do
    local document = documents.at(uri)
    if document and reload.may_reload(document.buf) then
      before_reload = before_reload or diagnostics.news(params.first)
      reload.reload(document.buf)
      close_undo_step(document.buf)
      client.catch_up()
    end
  end
  local modified, current = {}, vim.api.nvim_get_current_buf()
  for _, document in ipairs(documents.all()) do
    if vim.bo[document.buf].modified then
      table.insert(modified, document.uri)
    end
  end
  return {
    modified = modified,
    beforeReload = before_reload,
    diagnostics = diagnostics.news(params.first),
    untracked = not documents.get(current) and require("wavescope.eligibility").describe(current) or nil,
  }
end

---@param win integer?
---@return boolean
local function can_show_a_file(win)
  return win ~= nil
    and vim.api.nvim_win_get_tabpage(win) == vim.api.nvim_get_current_tabpage()
    and vim.api.nvim_win_get_config(win).relative == ""
    and vim.bo[vim.api.nvim_win_get_buf(win)].buftype == ""
    and not vim.wo[win].winfixbuf
end

---Never a terminal or a side panel: the agent itself may be running there.
---@param buf integer
---@return integer
local function window_for(buf)
  local working = cursor.window()
  local windows = vim.api.nvim_tabpage_list_wins(0)
  if working and vim.list_contains(windows, working) then
    table.insert(windows, 1, working)
  end
  return vim.iter(windows):find(function(win)
    return vim.api.nvim_win_get_buf(win) == buf
  end) or vim.iter(windows):find(can_show_a_file) or vim.api.nvim_open_win(buf, false, { split = "above", win = -1 })
end

---@param params lsp.ShowDocumentParams
local function show(params)
  if selection.shape() then
    vim.cmd("normal! \27")
  end
  local document = documents.at(params.uri)
  local buf = document and document.buf or vim.uri_to_bufnr(params.uri)
  local win = window_for(buf)
  local range = params.selection
  position.jump(win, buf, range and range.start or { line = 0, character = 0 })
  vim.api.nvim_win_call(win, function()
    vim.cmd("normal! zz")
  end)
  -- Keys meant for a terminal or a prompt must not land in the file.
  if params.takeFocus ~= false and vim.bo.buftype == "" then
    vim.api.nvim_set_current_win(win)
  end
  if range then
    local ends_at_line_start = range["end"].character == 0 and range["end"].line > range.start.line
    flash(buf, range.start.line, range["end"].line - (ends_at_line_start and 1 or 0))
  end
  attach_queue.flush()
  cursor.work_in(win)
end

---@param wanted lsp.OptionalVersionedTextDocumentIdentifier
---@return wavescope.Document
local function editable(wanted)
  local document = documents.at(wanted.uri)
  if not document or document.version ~= wanted.version then
    error("the buffer changed meanwhile", 0)
  elseif not vim.bo[document.buf].modifiable then
    error("the buffer is not modifiable", 0)
  elseif table.concat(vim.api.nvim_buf_get_lines(document.buf, 0, -1, true), "\n"):find("\r[^\n]") then
    error("the buffer has a carriage return within a line, so its lines cannot be addressed", 0)
  end
  return document
end

---@param params { textDocument: lsp.VersionedTextDocumentIdentifier, edits: wavescope.LineEdit[] }
local function merge(params)
  local buf = editable(params.textDocument).buf
  close_undo_step(buf)
  reload.merge(buf, params.edits)
  close_undo_step(buf)
  require("wavescope.client").catch_up()
end

---Neovim's own handler reports an outdated edit as applied, and joins an edit to the typing around it for undo.
---@param change lsp.TextDocumentEdit
local function apply(change)
  local document = editable(change.textDocument)
  close_undo_step(document.buf)
  vim.lsp.util.apply_text_edits(change.edits, document.buf, "utf-16")
  close_undo_step(document.buf)
  for _, edit in ipairs(change.edits) do
    local _, breaks = edit.newText:gsub("\n.", "")
    flash(document.buf, edit.range.start.line, edit.range.start.line + breaks)
  end
  cursor.report()
end

---@type table<string, lsp.Handler>
return {
  ["wavescope/sync"] = sync,
  ["wavescope/checkDiagnostics"] = function(_, params)
    diagnostics.check(params.uris)
  end,
  ["wavescope/merge"] = function(_, params)
    local applied, reason = pcall(merge, params)
    return { applied = applied, failureReason = reason }
  end,
  ["window/showMessage"] = function(_, params)
    local is_warning = params.type <= vim.lsp.protocol.MessageType.Warning
    require("wavescope.message").show(params.message, is_warning and vim.log.levels.WARN or vim.log.levels.INFO)
  end,
  ["window/showDocument"] = function(_, params)
    local shown, reason = pcall(show, params)
    if shown then
      return { success = true }
    end
    -- Only an error can carry the reason to the agent.
    local message = tostring(reason):match("E%d+: [^\n]*") or tostring(reason)
    return nil, vim.lsp.rpc_response_error(vim.lsp.protocol.ErrorCodes.InternalError, message)
  end,
  ["workspace/applyEdit"] = function(_, params)
    local applied, reason = pcall(vim.tbl_map, apply, params.edit.documentChanges)
    return { applied = applied, failureReason = not applied and reason or nil }
  end,
}
