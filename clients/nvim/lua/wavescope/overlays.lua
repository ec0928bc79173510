-- Keeps what is drawn over the text current: asks the server once typing pauses, and only for buffers in view.
local documents = require("wavescope.documents")

local M = {}

---@class wavescope.Overlay
---@field method string The request whose result it draws.
---@field namespace integer
---@field shown boolean
---@field draw fun(buf: integer, result: any)
---@field update? fun(buf: integer) Follows the cursor and the windows, with no new result.
---@field forget? fun(buf: integer)

local PAUSE_MS = 200

---@type table<"lenses"|"heatmap", wavescope.Overlay>
local overlays = { lenses = require("wavescope.lenses"), heatmap = require("wavescope.heatmap") }
local timer = assert(vim.uv.new_timer())
---The version for which each document's overlays were last requested.
---@type table<wavescope.Document, integer>
local requested = setmetatable({}, { __mode = "k" })

---@param document wavescope.Document
---@param overlay wavescope.Overlay
local function redraw(document, overlay)
  local version = document.version
  document.client:request(overlay.method --[[@as any]], { textDocument = { uri = document.uri } }, function(err, result)
    if err or not result then
      requested[document] = nil
    elseif overlay.shown and documents.get(document.buf) == document and document.version == version then
      overlay.draw(document.buf, result)
    end
  end, document.buf)
end

local function update()
  for _, win in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local buf = vim.api.nvim_win_get_buf(win)
    for _, overlay in pairs(documents.get(buf) and overlays or {}) do
      if overlay.shown and overlay.update then
        overlay.update(buf)
      end
    end
  end
end

local function refresh()
  for _, win in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local document = documents.get(vim.api.nvim_win_get_buf(win))
    if document and requested[document] ~= document.version then
      requested[document] = document.version
      for _, overlay in pairs(overlays) do
        if overlay.shown then
          redraw(document, overlay)
        end
      end
    end
  end
end

---@param document wavescope.Document
function M.refresh_soon(document)
  timer:start(requested[document] and PAUSE_MS or 0, 0, vim.schedule_wrap(refresh))
end

---@param buf integer
function M.clear(buf)
  for _, overlay in pairs(overlays) do
    vim.api.nvim_buf_clear_namespace(buf, overlay.namespace, 0, -1)
    if overlay.forget then
      overlay.forget(buf)
    end
  end
end

---Shows or hides an overlay in all buffers.
---@param name "lenses"|"heatmap"
function M.toggle(name)
  local overlay = overlays[name]
  overlay.shown = not overlay.shown
  for _, document in ipairs(documents.all()) do
    requested[document] = nil
    vim.api.nvim_buf_clear_namespace(document.buf, overlay.namespace, 0, -1)
  end
  refresh()
end

---@param group integer
function M.watch(group)
  local highlights = require("wavescope.highlights")
  highlights.define()
  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = highlights.define })
  vim.api.nvim_create_autocmd({ "BufWinEnter", "TabEnter" }, { group = group, callback = refresh })
  vim.api.nvim_create_autocmd(
    { "CursorMoved", "CursorMovedI", "WinEnter", "BufWinEnter", "TabEnter", "WinClosed", "DiffUpdated" },
    { group = group, callback = vim.schedule_wrap(update) }
  )
  vim.api.nvim_create_autocmd("OptionSet", { group = group, pattern = "diff", callback = vim.schedule_wrap(update) })
  -- A commit changes what the lenses compare with, and the text stays the same.
  vim.api.nvim_create_autocmd({ "FocusGained", "TermLeave", "ShellCmdPost", "CursorHold" }, {
    group = group,
    callback = function()
      for document in pairs(requested) do
        requested[document] = -1
      end
      refresh()
    end,
  })
end

return M
