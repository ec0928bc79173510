-- Converts between Neovim's byte columns and the protocol's UTF-16 units.
local M = {}

---@param buf integer
---@param row integer 0-based.
---@param byte integer 0-based; clamped to the line.
---@return lsp.Position
function M.to_lsp(buf, row, byte)
  return { line = row, character = vim.str_utfindex(vim.fn.getbufoneline(buf, row + 1), "utf-16", byte, false) }
end

---@param win integer
---@return lsp.Position
function M.of_cursor(win)
  local cursor = vim.api.nvim_win_get_cursor(win)
  return M.to_lsp(vim.api.nvim_win_get_buf(win), cursor[1] - 1, cursor[2])
end

---@param buf integer
---@param position lsp.Position Clamped to the buffer.
---@return integer row 0-based.
---@return integer byte 0-based.
function M.from_lsp(buf, position)
  local row = math.min(position.line, vim.api.nvim_buf_line_count(buf) - 1)
  return row, vim.str_byteindex(vim.fn.getbufoneline(buf, row + 1), "utf-16", position.character, false)
end

---Moves a window's cursor as a jump does: CTRL-O comes back, and folds open.
---@param win integer
---@param buf integer
---@param position lsp.Position
function M.jump(win, buf, position)
  vim.api.nvim_win_call(win, function()
    vim.cmd("normal! m'")
    vim.bo[buf].buflisted = true
    if vim.api.nvim_win_get_buf(win) ~= buf then
      vim.cmd(("silent keepjumps hide buffer %d"):format(buf))
    end
    local row, byte = M.from_lsp(buf, position)
    vim.api.nvim_win_set_cursor(win, { row + 1, byte })
    vim.cmd("normal! zv")
  end)
end

return M
