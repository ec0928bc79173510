-- Keeps WaveScope from displacing anything that the main language server, or Neovim itself, provides.
local M = {}

---Neovim shows one server's answer to these, or counts both twice. Hovers it joins, so there both speak.
local YIELDED = {
  ["textDocument/documentSymbol"] = true,
  ["textDocument/codeLens"] = true,
  ["workspace/symbol"] = true,
}

---@param client vim.lsp.Client
---@param method string
---@param buf integer
---@return boolean
local function another_serves(client, method, buf)
  return vim.iter(vim.lsp.get_clients({ bufnr = buf })):any(function(other)
    return other.name ~= client.name and other:supports_method(method, buf)
  end)
end

---The plugin draws its own lenses, since switching on Neovim's would switch on every server's. From 0.12, Neovim
---names the buffer when it looks for a lens to run and not when it looks for lenses to draw, so `grx` can still work.
---@param method string
---@param buf integer?
---@return boolean
local function would_draw_lenses_twice(method, buf)
  return method == "textDocument/codeLens" and (buf == nil or vim.fn.has("nvim-0.12") == 0)
end

---@param client vim.lsp.Client
---@param config wavescope.Config
function M.yield_features(client, config)
  if not config.folds then
    client.server_capabilities.foldingRangeProvider = nil
  end
  local supports_method = client.supports_method
  ---Older plugins still call this without `self`, or with a table for the buffer.
  ---@param self any
  ---@param method any
  ---@param buf any
  ---@return boolean
  client.supports_method = function(self, method, buf)
    if self ~= client then
      method, buf = self, method
    end
    buf = type(buf) == "table" and buf.bufnr or tonumber(buf)
    if would_draw_lenses_twice(method, buf) or (YIELDED[method] and another_serves(client, method, buf or 0)) then
      return false
    end
    return supports_method(client, method, buf)
  end
end

---Neovim maps K to hover for any server that has one. WaveScope's is no substitute for 'keywordprg'.
---@param client vim.lsp.Client
---@param buf integer
function M.give_back_hover_key(client, buf)
  for _, mapping in ipairs(vim.api.nvim_buf_get_keymap(buf, "n")) do
    local is_default = mapping.lhs == "K" and mapping.desc == "vim.lsp.buf.hover()"
    if is_default and not another_serves(client, "textDocument/hover", buf) then
      vim.keymap.del("n", "K", { buffer = buf })
    end
  end
end

return M
