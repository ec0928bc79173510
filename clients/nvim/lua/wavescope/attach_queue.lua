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
function M.add(buf)
  if vim.api.nvim_buf_get_name(buf) ~= "" and waiting[#waiting] ~= buf then
    table.insert(waiting, buf)
    vim.schedule(M.flush)
  end
end

return M
