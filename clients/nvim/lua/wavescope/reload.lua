-- Brings a file's new text into its buffer as one undo step, and keeps windows and marks on their code.
local config = require("wavescope.config")
local selection = require("wavescope.selection")

local M = {}

---Replaces the lines from `start` up to `end`, counted from 0.
---@class wavescope.LineEdit
---@field start integer
---@field end integer
---@field lines string[]

---@param buf integer
---@return string[]
local function lines_of(buf)
  return vim.api.nvim_buf_get_lines(buf, 0, -1, true)
end

---@param before string[]
---@param after string[]
---@return wavescope.LineEdit[]
local function edits_between(before, after)
  -- A NUL in a buffer's line reads as a line feed.
  local function joined(lines)
    return table.concat(vim.tbl_map(function(line)
      return (line:gsub("[%z\n]", " ")) .. "\n"
    end, lines))
  end
  ---@diagnostic disable-next-line: deprecated
  local hunks = (vim.text.diff or vim.diff)(joined(before), joined(after), { result_type = "indices" })
  return vim.tbl_map(function(hunk)
    local old, old_count, new, new_count = unpack(hunk)
    local start = old_count == 0 and old or old - 1
    return { start = start, ["end"] = start + old_count, lines = vim.list_slice(after, new, new + new_count - 1) }
  end, hunks --[[@as integer[][] ]])
end

---@param edits wavescope.LineEdit[]
---@param line integer 1-based.
---@return integer line Where it is after the edits.
local function carried(edits, line)
  local shift = 0
  for _, edit in ipairs(edits) do
    if line <= edit.start then
      break
    elseif line <= edit["end"] then
      return shift + edit.start + math.max(1, math.min(line - edit.start, #edit.lines))
    end
    shift = shift + #edit.lines - (edit["end"] - edit.start)
  end
  return line + shift
end

---@param buf integer
---@param change fun(): wavescope.LineEdit[] Changes the text, and says how.
local function keeping_places(buf, change)
  local views, marks = {}, vim.fn.getmarklist(buf)
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    views[win] = vim.api.nvim_win_call(win, vim.fn.winsaveview)
  end
  local anchor = buf == vim.api.nvim_get_current_buf() and selection.shape() and vim.fn.getpos("v")
  local edits = change()
  local function now_at(line)
    return math.min(carried(edits, line), vim.api.nvim_buf_line_count(buf))
  end
  for _, mark in ipairs(marks) do
    if mark.mark:match("^'[a-z<>]$") then
      vim.api.nvim_buf_call(buf, function()
        vim.fn.setpos(mark.mark, { buf, now_at(mark.pos[2]), mark.pos[3], 0 })
      end)
    end
  end
  if anchor and selection.shape() then
    vim.fn.cursor(now_at(anchor[2]), anchor[3])
    vim.cmd("normal! o")
  end
  for win, view in pairs(views) do
    if vim.api.nvim_win_is_valid(win) then
      -- A window at the top stays there, so that what was added above shows.
      view.lnum, view.topline = now_at(view.lnum), view.topline == 1 and 1 or now_at(view.topline)
      vim.api.nvim_win_call(win, function()
        vim.fn.winrestview(view)
      end)
    end
  end
end

---Neovim reads the file itself, so that it decodes it as usual and does not object to the next `:write`.
---@param buf integer
---@param command string
---@return boolean has_read
local function read_file(buf, command)
  local tick, undoreload = vim.b[buf].changedtick, vim.o.undoreload
  vim.o.undoreload = -1
  pcall(vim.api.nvim_buf_call, buf, function()
    vim.cmd("silent " .. command)
  end)
  vim.o.undoreload = undoreload
  return vim.b[buf].changedtick ~= tick
end

---@param buf integer
---@return boolean
local function autoreads(buf)
  return vim.api.nvim_buf_call(buf, function()
    return vim.fn.eval("&autoread") == 1
  end)
end

---@param buf integer
---@return boolean
local function has_file(buf)
  return vim.fn.filereadable(vim.api.nvim_buf_get_name(buf)) == 1
end

---@param buf integer
---@return boolean
function M.may_reload(buf)
  return config.get().reload and not vim.bo[buf].modified and autoreads(buf) and has_file(buf)
end

---@param buf integer One that `may_reload` allows.
function M.reload(buf)
  keeping_places(buf, function()
    local before = lines_of(buf)
    return read_file(buf, "checktime " .. buf) and edits_between(before, lines_of(buf)) or {}
  end)
end

---Makes the edits that bring the file's change into a buffer, which then counts as having read the file.
---@param buf integer
---@param edits wavescope.LineEdit[]
function M.merge(buf, edits)
  local before, merged, taken = lines_of(buf), {}, 0
  for _, edit in ipairs(edits) do
    vim.list_extend(vim.list_extend(merged, before, taken + 1, edit.start), edit.lines)
    taken = edit["end"]
  end
  vim.list_extend(merged, before, taken + 1)
  keeping_places(buf, function()
    local consent = vim.api.nvim_create_autocmd("FileChangedShell", { buffer = buf, command = "let v:fcs_choice = 'reload'" })
    -- `:checktime` leaves other servers attached, but acts only once on each change of the file.
    local has_read = has_file(buf) and (read_file(buf, "checktime " .. buf) or read_file(buf, "edit!"))
    vim.api.nvim_del_autocmd(consent)
    vim.api.nvim_buf_call(buf, function()
      if has_read then
        pcall(vim.cmd.undojoin)
      end
      vim.bo[buf].modifiable = true
      for edit in vim.iter(edits_between(lines_of(buf), merged)):rev() do
        vim.api.nvim_buf_set_lines(buf, edit.start, edit["end"], true, edit.lines)
      end
    end)
    return edits
  end)
end

return M
