local M = {}

---Optional: the same as setting `vim.g.wavescope`, for plugin managers that call `setup`.
---@param options? wavescope.Options
function M.setup(options)
  vim.g.wavescope = vim.tbl_extend("force", vim.g.wavescope or {}, options or {})
end

return M
