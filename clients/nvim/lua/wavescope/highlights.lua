-- Default colours. A colour scheme or the user may define any of them instead.
local M = {}

---@type table<string, vim.api.keyset.highlight>
local DEFAULTS = {
  WaveScopeLens = { link = "LspCodeLens" },
  WaveScopeLensBranchy = { link = "Comment" },
  WaveScopeLensTangled = { link = "WaveScopeHeat2" },
  WaveScopeFlash = { link = "Visual" },
  WaveScopeHeat1 = { fg = "#5f87af", ctermfg = 67 },
  WaveScopeHeat2 = { fg = "#d7af5f", ctermfg = 179 },
  WaveScopeHeat3 = { fg = "#ff875f", ctermfg = 209 },
  WaveScopeHeat4 = { fg = "#ff5f5f", ctermfg = 203 },
}

function M.define()
  for name, colours in pairs(DEFAULTS) do
    vim.api.nvim_set_hl(0, name, vim.tbl_extend("force", colours, { default = true }))
  end
end

return M
