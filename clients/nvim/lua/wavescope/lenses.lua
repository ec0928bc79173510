-- Draws the entropy of the functions that deserve a look, and of the one under the cursor.
local config = require("wavescope.config")
local cursor = require("wavescope.cursor")
local documents = require("wavescope.documents")

local namespace = vim.api.nvim_create_namespace("wavescope.lenses")

local HIGHLIGHTS = { branchy = "WaveScopeLensBranchy", tangled = "WaveScopeLensTangled" }

---@class wavescope.Lens
---@field line integer
---@field startLine integer
---@field endLine integer
---@field isFunction boolean
---@field bits number
---@field level string
---@field title string

---@class wavescope.Drawn
---@field lenses wavescope.Lens[]
---@field version integer Of the text that they are for.
---@field view? string What decided which of them show.

---@type table<integer, wavescope.Drawn>
local drawn = {}

---@param buf integer
---@param lens wavescope.Lens
---@param is_above boolean
---@return vim.api.keyset.set_extmark
local function mark_for(buf, lens, is_above)
  local highlight = HIGHLIGHTS[lens.level] or "WaveScopeLens"
  if not is_above then
    return { virt_text = { { " " .. lens.title, highlight } }, hl_mode = "combine" }
  end
  local indent = vim.fn.getbufoneline(buf, lens.line + 1):match("^%s*"):gsub("\t", (" "):rep(vim.bo[buf].tabstop))
  return { virt_lines = { { { indent .. lens.title, highlight } } }, virt_lines_above = true }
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
---@return boolean
local function is_in_diff(buf)
  return vim.iter(vim.api.nvim_tabpage_list_wins(0)):any(function(win)
    return vim.wo[win].diff and vim.api.nvim_win_get_buf(win) == buf
  end)
end

---@param buf integer
---@param lenses wavescope.Lens[]
---@return wavescope.Lens? lens That of the innermost function.
local function under_cursor(buf, lenses)
  local win = cursor.window()
  local row = win and vim.api.nvim_win_get_buf(win) == buf and vim.api.nvim_win_get_cursor(win)[1] - 1
  for index = row and #lenses or 0, 1, -1 do
    local lens = lenses[index]
    if lens.isFunction and lens.startLine <= row and row <= lens.endLine then
      return lens
    end
  end
end

---Draws again if the cursor has changed function, or a diff has begun or ended.
---@param buf integer
local function update(buf)
  local state = drawn[buf]
  if state and is_in_diff(buf) then
    state.view = nil
    return vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  end
  -- Marks move with an edit and these lines do not, so the marks stay until the server has answered again.
  if not state or state.version ~= documents.get(buf).version then
    return
  end
  local current = under_cursor(buf, state.lenses)
  if state.view == tostring(current) then
    return
  end
  state.view = tostring(current)
  local options = config.get()
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, lens in ipairs(state.lenses) do
    local is_notable = lens.isFunction and HIGHLIGHTS[lens.level] ~= nil
    local is_always_shown = options.min_bits and lens.bits >= options.min_bits or not options.min_bits and is_notable
    if is_always_shown or (lens == current and not options.min_bits) then
      -- One that comes and goes with the cursor must not push the text about.
      local is_above = is_always_shown and options.lenses == "above"
      vim.api.nvim_buf_set_extmark(buf, namespace, lens.line, 0, mark_for(buf, lens, is_above))
      if is_above and lens.line == 0 then
        reveal_top_lens(buf)
      end
    end
  end
end

---@type wavescope.Overlay
return {
  method = "wavescope/lenses",
  namespace = namespace,
  shown = config.get().lenses ~= false,
  draw = function(buf, result)
    local line_count = vim.api.nvim_buf_line_count(buf)
    local lenses = vim.tbl_filter(function(lens)
      return lens.line < line_count
    end, result.lenses)
    drawn[buf] = { lenses = lenses, version = documents.get(buf).version }
    update(buf)
  end,
  update = update,
  forget = function(buf)
    drawn[buf] = nil
  end,
}
