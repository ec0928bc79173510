-- Draws each declaration's entropy above it, or at the end of its line.
local config = require("wavescope.config")

local namespace = vim.api.nvim_create_namespace("wavescope.lenses")

---By a lens's last word. The plain ones stay as faint as any other lens.
local HIGHLIGHTS = { branchy = "WaveScopeLensBranchy", tangled = "WaveScopeLensTangled" }

---@param buf integer
---@param row integer
---@param title string
---@param placement "above"|"eol"|false
---@return vim.api.keyset.set_extmark
local function mark_for(buf, row, title, placement)
  local highlight = HIGHLIGHTS[title:match("%a+$")] or "WaveScopeLens"
  if placement == "eol" then
    return { virt_text = { { " " .. title, highlight } }, hl_mode = "combine" }
  end
  local indent = vim.fn.getbufoneline(buf, row + 1):match("^%s*"):gsub("\t", (" "):rep(vim.bo[buf].tabstop))
  return { virt_lines = { { { indent .. title, highlight } } }, virt_lines_above = true }
end

---Neovim leaves a virtual line above the first line scrolled out of view.
---@param buf integer
local function reveal_top_lens(buf)
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.api.nvim_win_call(win, function()
      if vim.fn.line("w0") == 1 and vim.fn.winline() < vim.fn.winheight(0) then
        vim.fn.winrestview({ topfill = vim.api.nvim_win_text_height(win, { start_row = 0, end_row = 0 }).fill })
      end
    end)
  end
end

---@param buf integer
---@param lenses lsp.CodeLens[]
local function draw(buf, lenses)
  local placement, line_count = config.get().lenses, vim.api.nvim_buf_line_count(buf)
  ---@type table<integer, string>
  local titles = {}
  for _, lens in ipairs(lenses) do
    local row = lens.range.start.line
    if row < line_count and not titles[row] then
      titles[row] = lens.command.title
    end
  end
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for row, title in pairs(titles) do
    vim.api.nvim_buf_set_extmark(buf, namespace, row, 0, mark_for(buf, row, title, placement))
  end
  if titles[0] then
    reveal_top_lens(buf)
  end
end

---@type wavescope.Overlay
return { method = "textDocument/codeLens", namespace = namespace, shown = config.get().lenses ~= false, draw = draw }
