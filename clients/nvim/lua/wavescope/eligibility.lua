-- Decides which buffers WaveScope sees.
local M = {}

---@param buf integer
---@return string? reason Why the buffer is left alone; nothing for an ordinary file.
function M.objection(buf)
  if not vim.api.nvim_buf_is_loaded(buf) then
    return "it is not loaded"
  end
  local name = vim.api.nvim_buf_get_name(buf)
  if name == "" and not require("wavescope.attach_queue").holds_text(buf) then
    return "it is empty and has no name"
  end
  if vim.bo[buf].buftype ~= "" or name:find("^%a[%w+.-]+://") or vim.fn.isdirectory(name) == 1 then
    return "it is not a file"
  end
  if name:find("[/\\]%.git[/\\]") then
    return "it is one of git's own files"
  end
  if vim.b[buf].wavescope == false then
    return "vim.b.wavescope is false"
  end
  if
    vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf)) > require("wavescope.config").get().max_bytes
  then
    return "it is larger than the option `max_bytes`"
  end
  if vim.bo[buf].binary or table.concat(vim.api.nvim_buf_get_lines(buf, 0, 20, false)):find("\0", 1, true) then
    return "it is binary"
  end
end

---@param buf integer One that is not attached.
---@return string place For an agent, so without its name.
function M.describe(buf)
  local buftype = vim.bo[buf].buftype
  if buftype ~= "" then
    return ("a %s buffer"):format(vim.list_contains({ "terminal", "help", "quickfix" }, buftype) and buftype or "special")
  end
  return ("another buffer (%s)"):format(M.objection(buf) or "it is still opening")
end

return M
