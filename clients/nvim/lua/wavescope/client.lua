-- The one language client that serves all of this Neovim's files, from its start to its end.
local config = require("wavescope.config")
local other_servers = require("wavescope.other_servers")
local cursor = require("wavescope.cursor")
local documents = require("wavescope.documents")
local overlays = require("wavescope.overlays")

local M = {}

local MAX_RESTARTS = 3
local RESTART_DELAY_MS = 500
---A relay that ran this long was healthy, and its end starts a new count of restarts.
local HEALTHY_MS = 60 * 1000

---@type integer?
local client_id
---Why no client is started for the next file.
---@type string?
local halted
local restarts = 0
local started_at = 0

---@param document wavescope.Document
---@param what "opening"|"edit"
local function on_sent(document, what)
  if what == "opening" then
    cursor.report_anew()
  else
    cursor.report_soon()
  end
  overlays.refresh_soon(document)
end

---@param client vim.lsp.Client
local function watch_editor(client)
  local group = vim.api.nvim_create_augroup("wavescope.client", {})
  cursor.watch(group)
  overlays.watch(group)
  vim.api.nvim_create_autocmd("BufWritePost", {
    group = group,
    callback = function(event)
      documents.saved(event.buf)
    end,
  })
  vim.api.nvim_create_autocmd({ "LspDetach", "BufUnload" }, {
    group = group,
    callback = function(event)
      if not event.data or event.data.client_id == client.id then
        documents.close(event.buf)
        overlays.clear(event.buf)
        vim.schedule(M.catch_up)
      end
    end,
  })
end

---@param client vim.lsp.Client
local function on_init(client)
  -- `:lsp restart` comes here without passing through `start`.
  client_id, halted, started_at = client.id, nil, vim.uv.now()
  -- The text is sent by wavescope.documents, and so must be flushed before a request from anyone.
  client.server_capabilities.textDocumentSync = { openClose = false, change = 0 }
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(...)
    documents.flush()
    return request(...)
  end
  other_servers.yield_features(client, (config.get()))
  watch_editor(client)
end

---@param client vim.lsp.Client
---@param buf integer
local function on_attach(client, buf)
  other_servers.give_back_hover_key(client, buf)
  documents.open(client, buf, on_sent)
end

---The relay outlives the daemon by itself; this is for a crash of the relay.
---@param code integer
---@param signal integer
---@param id integer
local function on_exit(code, signal, id)
  if id ~= client_id then
    return
  end
  client_id = nil
  if code == 0 and (signal == 0 or signal == vim.uv.constants.SIGTERM) then
    halted = "it was stopped"
    return
  end
  halted = ("it ended with code %d and signal %d; see %s"):format(code, signal, vim.lsp.log.get_filename())
  local had_started = started_at > 0
  restarts = vim.uv.now() - started_at > HEALTHY_MS and 1 or restarts + 1
  if had_started and restarts <= MAX_RESTARTS then
    vim.defer_fn(M.start, RESTART_DELAY_MS * restarts)
  end
end

---@return integer? id
local function launch()
  local cmd, reason = require("wavescope.binary").find()
  if not cmd then
    halted = reason
    return nil
  end
  local options, faults = config.get()
  if #faults > 0 then
    vim.notify_once("WaveScope: " .. table.concat(faults, "; "), vim.log.levels.WARN)
  end
  started_at = 0
  -- No root: the server finds each file's project, and plugins that ask servers for the root are not misled.
  return vim.lsp.start({
    name = "wavescope",
    cmd = cmd,
    init_options = { sync = true, reload = true, symbols = options.symbols, minBits = options.min_bits },
    handlers = require("wavescope.handlers"),
    commands = {
      ["wavescope.details"] = function()
        require("wavescope.navigation").details()
      end,
    },
    on_init = on_init,
    on_attach = on_attach,
    on_exit = on_exit,
  }, {
    attach = false,
    reuse_client = function()
      return false
    end,
  })
end

---Brings the server's view of a buffer in line with what the buffer is now: its name, file type and eligibility.
---@param buf integer
function M.attach(buf)
  local client = client_id and vim.lsp.get_clients({ id = client_id, bufnr = buf })[1]
  if require("wavescope.eligibility").objection(buf) then
    if client then
      vim.lsp.buf_detach_client(buf, client.id)
    end
  elseif client then
    local document = documents.get(buf)
    if not document or document.uri ~= documents.uri_of(buf) or document.filetype ~= vim.bo[buf].filetype then
      documents.open(client, buf, on_sent)
    end
  elseif not halted and vim.v.exiting == vim.NIL then
    client_id = client_id or launch()
    if client_id then
      vim.lsp.buf_attach_client(buf, client_id)
    end
  end
end

---Tells the server all that has happened here.
function M.catch_up()
  local attach_queue = require("wavescope.attach_queue")
  attach_queue.add_if_unnamed(vim.api.nvim_get_current_buf())
  attach_queue.flush()
  documents.send_closings()
  cursor.report()
end

function M.start()
  halted = nil
  vim.iter(vim.api.nvim_list_bufs()):each(M.attach)
end

function M.stop()
  local client = client_id and vim.lsp.get_client_by_id(client_id)
  client_id, halted = nil, "it was stopped"
  if client then
    for buf in pairs(client.attached_buffers) do
      vim.lsp.buf_detach_client(buf, client.id)
    end
    client:stop()
  end
end

---@return string? reason Why WaveScope is not running, if something prevents it.
function M.halted()
  return halted
end

return M
