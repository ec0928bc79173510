-- Keeps the server's copy of each buffer current.
--
-- Neovim's own change tracking is shared by all servers of one kind, so each flush for an agent would cut short the
-- main server's debounce. It also copies the line table on every keystroke. Here a keystroke widens a range of lines.
local M = {}

---@class wavescope.Document
---@field client vim.lsp.Client
---@field buf integer
---@field uri string
---@field filetype string
---@field version integer Rises with every edit, sent or not.
---@field line_count integer Of the server's copy.
---@field has_cr boolean The server breaks lines at a CR and Neovim does not, so ranges would disagree.
---@field unsent? wavescope.Span
---@field on_sent wavescope.Listener

---@alias wavescope.Listener fun(document: wavescope.Document, what: "opening"|"edit")

---Lines `first` up to `old_end` of the server's copy have become `first` up to `new_end`.
---@class wavescope.Span
---@field first integer
---@field old_end integer
---@field new_end integer

---@type table<integer, wavescope.Document>
local documents = {}
---Closed here, and not yet at the server.
---@type wavescope.Document[]
local closed = {}
local last_version = 0

---One count for all documents, so that an edit meant for a buffer as it was before a reload is refused.
---@return integer
local function next_version()
  last_version = last_version + 1
  return last_version
end

---@param buf integer
---@param first integer
---@param last integer
---@return string
local function text_of(buf, first, last)
  local lines = vim.api.nvim_buf_get_lines(buf, first, last, false)
  return #lines == 0 and "" or table.concat(lines, "\n") .. "\n"
end

---@param document wavescope.Document
---@return string
local function take_whole_text(document)
  local text = text_of(document.buf, 0, -1)
  document.line_count = vim.api.nvim_buf_line_count(document.buf)
  document.has_cr = text:find("\r", 1, true) ~= nil
  return text == "\n" and "" or text
end

---@param document wavescope.Document
---@param span wavescope.Span
---@return lsp.TextDocumentContentChangeEvent
local function take_change(document, span)
  local line_count = vim.api.nvim_buf_line_count(document.buf)
  local text = text_of(document.buf, span.first, span.new_end)
  -- An emptied buffer keeps one line that Neovim reports in some events and not in others.
  local adds_up = math.min(line_count, document.line_count) > 1
    and span.old_end <= document.line_count
    and line_count - span.new_end == document.line_count - span.old_end
  if not adds_up or document.has_cr or text:find("\r", 1, true) then
    return { text = take_whole_text(document) }
  end
  document.line_count = line_count
  local range = { start = { line = span.first, character = 0 }, ["end"] = { line = span.old_end, character = 0 } }
  return { range = range, text = text }
end

---@param document wavescope.Document
local function send_close(document)
  document.client:notify("textDocument/didClose", { textDocument = { uri = document.uri } })
end

function M.send_closings()
  while #closed > 0 do
    send_close(table.remove(closed))
  end
end

---Sends the edits that the server has not seen.
function M.flush()
  for _, document in pairs(documents) do
    local span = document.unsent
    if span and vim.api.nvim_buf_is_loaded(document.buf) then
      document.unsent = nil
      document.client:notify("textDocument/didChange", {
        textDocument = { uri = document.uri, version = document.version },
        contentChanges = { take_change(document, span) },
      })
      document.on_sent(document, "edit")
    end
  end
end

---@param document wavescope.Document
---@param edit wavescope.Span
local function note_edit(document, edit)
  document.version = next_version()
  local span = document.unsent
  if not span then
    document.unsent = edit
    vim.schedule(M.flush)
    return
  end
  local beyond = math.max(edit.old_end - span.new_end, 0)
  span.first = math.min(span.first, edit.first)
  span.old_end = span.old_end + beyond
  span.new_end = span.new_end + beyond + edit.new_end - edit.old_end
end

---@param document wavescope.Document
local function send_open(document)
  document.unsent, document.version = nil, next_version()
  document.client:notify("textDocument/didOpen", {
    textDocument = {
      uri = document.uri,
      languageId = document.filetype,
      version = document.version,
      text = take_whole_text(document),
    },
  })
  document.on_sent(document, "opening")
end

---@param document wavescope.Document
local function watch(document)
  vim.api.nvim_buf_attach(document.buf, false, {
    on_lines = function(_, buf, _, first, old_end, new_end)
      if documents[buf] ~= document then
        return true
      end
      note_edit(document, { first = first, old_end = old_end, new_end = new_end })
    end,
    on_reload = function(_, buf)
      if documents[buf] == document then
        send_close(document)
        send_open(document)
      end
    end,
  })
end

---@param buf integer
---@return string uri That of an unnamed buffer is unique among all editors.
function M.uri_of(buf)
  local is_unnamed = vim.api.nvim_buf_get_name(buf) == ""
  return is_unnamed and ("untitled:%d-%d"):format(vim.uv.os_getpid(), buf) or vim.uri_from_bufnr(buf)
end

---Opens the buffer under its present name and file type, in place of any earlier document for it.
---@param client vim.lsp.Client
---@param buf integer
---@param on_sent wavescope.Listener Called whenever the server has been sent new text.
function M.open(client, buf, on_sent)
  M.close(buf)
  M.send_closings()
  ---@type wavescope.Document
  local document = {
    client = client,
    buf = buf,
    uri = M.uri_of(buf),
    filetype = vim.bo[buf].filetype,
    version = 0,
    line_count = 0,
    has_cr = false,
    on_sent = on_sent,
  }
  documents[buf] = document
  send_open(document)
  watch(document)
end

---The server hears of it with `send_closings`, so that an agent does not find the file missing during a slow `:edit`.
---@param buf integer
function M.close(buf)
  local document = documents[buf]
  if document then
    documents[buf] = nil
    table.insert(closed, document)
  end
end

---@param buf integer
function M.saved(buf)
  local document = documents[buf]
  -- `:write other` saves a copy, and leaves this buffer as unsaved as it was.
  if document and not vim.bo[buf].modified then
    M.flush()
    document.client:notify("textDocument/didSave", { textDocument = { uri = document.uri } })
  end
end

---@param buf integer
---@return wavescope.Document?
function M.get(buf)
  return documents[buf]
end

---@param uri string
---@return wavescope.Document?
function M.at(uri)
  return vim.iter(M.all()):find(function(document)
    return document.uri == uri
  end)
end

---@return wavescope.Document[]
function M.all()
  return vim.tbl_values(documents)
end

return M
