-- Buffers wait here for a moment before they are attached: by then their file type is known, and those that
-- :vimgrep read and dropped are gone. An agent's question ends the wait.
local M = {}

---@type integer[]
local waiting = {}

function M.flush()
  local arrived = waiting
  waiting = {}
  for _, buf in ipairs(arrived) do
    require("wavescope.client").attach(buf)
  end
end

---@param buf integer
---@return boolean
function M.holds_text(buf)
  return vim.api.nvim_buf_is_loaded(buf) and (vim.api.nvim_buf_line_count(buf) > 1 or vim.fn.getbufoneline(buf, 1) ~= "")
end

---@param buf integer
function M.add(buf)
  if (vim.api.nvim_buf_get_name(buf) ~= "" or M.holds_text(buf)) and waiting[#waiting] ~= buf then
    table.insert(waiting, buf)
    vim.schedule(M.flush)
  end
end

---An unnamed buffer is attached once it holds text.
---@param buf integer
function M.add_if_unnamed(buf)
  if vim.api.nvim_buf_get_name(buf) == "" and vim.bo[buf].buftype == "" then
    M.add(buf)
  end
end

return M
