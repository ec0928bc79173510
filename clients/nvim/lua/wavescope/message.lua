-- Shows the server's messages, which may come while the person is typing.
local M = {}

---`-- INSERT --` would overwrite the message at once, so it is hidden until the mode changes.
local function hide_mode()
  if vim.o.showmode and vim.api.nvim_get_mode().mode ~= "n" then
    vim.o.showmode = false
    vim.api.nvim_create_autocmd("ModeChanged", { pattern = "*:n*", once = true, command = "set showmode" })
  end
end

---@param text string
---@param level integer
function M.show(text, level)
  local message = "WaveScope: " .. text:gsub("^WaveScope:? ", "")
  -- A message that is too long for its line brings up a prompt, and that would hold up every agent.
  local excess = vim.fn.strdisplaywidth(message) - vim.v.echospace
  if excess > 0 and #vim.api.nvim_list_uis() > 0 then
    message = "…" .. vim.fn.strcharpart(message, excess + 1)
  end
  hide_mode()
  vim.notify(message, level)
end

return M
