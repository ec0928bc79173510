-- Works out whether each language server has checked a buffer's present text, which `vim.diagnostic` does not record.
--
-- A server that is asked for diagnostics has, if the request followed the last edit. One that publishes has, if it
-- names the buffer's version. One that names no version can only be judged by time.
local M = {}

local PUBLISH, PULL = "textDocument/publishDiagnostics", "textDocument/diagnostic"
---Edits this close together are one change.
local ONE_CHANGE_MS = 20
---How long a list without a version must stand. One that repeats an earlier message may not have been checked again.
local QUIET_MS, QUIET_AFTER_REPEAT_MS = 300, 1000
---Some servers say nothing when a clean file stays clean, and none says that an edit elsewhere changed nothing here.
local SILENCE_MS, SILENCE_ELSEWHERE_MS = 2000, 1000
local MAX_LATENCY_MS = 10 * 1000
---A server that has never reported in this time is taken to have no diagnostics at all.
local STARTUP_MS = 10 * 1000

---One server's work on one buffer. Times are those of `M.now`.
---@class wavescope.Progress
---@field behind_since? number The first edit that the server may not have answered.
---@field reopened? boolean The buffer was reloaded, so its version number has stood for two texts.
---@field published_at? number
---@field trusted_at? number When the last published list counts as that of the text it followed.
---@field messages table<string, true> Those of that list.
---@field pulled table<string, number> By provider, when the last answered request was made.
---@field question? wavescope.Question The latest.

---@class wavescope.Question
---@field asked_at number
---@field is_answered? boolean
---@field is_cancelled? boolean

---@class wavescope.Server
---@field seen_at number
---@field heard_at? number
---@field latency number Of its last answer to a single change.
---@field names_versions? boolean
---@field providers table<string, true> The identifiers that Neovim has asked with; "" for none.
---@field buffers table<integer, wavescope.Progress>

---@type table<vim.lsp.Client, wavescope.Server>
local servers = setmetatable({}, { __mode = "k" })
---@type table<integer, number>
local changed_at = {}

---@return number milliseconds
function M.now()
  return vim.uv.hrtime() / 1e6
end

---@param server wavescope.Server
---@param buf integer
---@return "current"|"pending"|"partial"
local function published_state(server, buf)
  local progress, now = server.buffers[buf], M.now()
  if progress.trusted_at and progress.published_at > changed_at[buf] then
    return now >= progress.trusted_at and "current" or "pending"
  end
  local is_silent = now - changed_at[buf] > math.max(SILENCE_MS, 1.2 * server.latency)
  return is_silent and progress.published_at and not next(progress.messages) and "partial" or "pending"
end

---@param buf integer
---@param is_reload boolean
local function note_change(buf, is_reload)
  local now = M.now()
  for _, server in pairs(servers) do
    local progress = server.buffers[buf]
    if progress then
      if published_state(server, buf) ~= "pending" then
        progress.behind_since = now
      end
      progress.reopened = is_reload
    end
  end
  changed_at[buf] = now
end

---@param buf integer
---@return number time When its text last changed, or when that was first watched.
function M.changed_at(buf)
  if not changed_at[buf] then
    changed_at[buf] = M.now()
    vim.api.nvim_buf_attach(buf, false, {
      on_lines = function()
        note_change(buf, false)
      end,
      on_reload = function()
        note_change(buf, true)
      end,
      on_detach = function()
        changed_at[buf] = nil
        for _, server in pairs(servers) do
          server.buffers[buf] = nil
        end
      end,
    })
  end
  return changed_at[buf]
end

---@param server wavescope.Server
---@param params lsp.PublishDiagnosticsParams
local function note_published(server, params)
  local now, version = M.now(), tonumber(params.version)
  server.heard_at, server.names_versions = now, server.names_versions or version ~= nil
  local name = vim.uri_to_fname(params.uri)
  local buf = vim.fn.bufexists(name) == 1 and vim.fn.bufadd(name)
  local progress = server.buffers[buf]
  if not progress then
    return
  end
  local messages, repeats = {}, false
  for _, diagnostic in ipairs(params.diagnostics) do
    messages[diagnostic.message], repeats = true, repeats or progress.messages[diagnostic.message] ~= nil
  end
  -- A reload closes the document, which a server answers by clearing its list.
  local is_clearing = progress.reopened and not version and #params.diagnostics == 0
  local took = math.min(now - progress.behind_since, MAX_LATENCY_MS)
  local is_one_change = changed_at[buf] - progress.behind_since < ONE_CHANGE_MS
  if is_one_change and (progress.published_at or 0) < changed_at[buf] and not is_clearing then
    server.latency = took
  end
  -- A server may publish what it has after parsing, and the rest when it has checked.
  local may_be_early = not progress.published_at and #params.diagnostics == 0
  progress.published_at, progress.messages = now, messages
  if is_clearing or (server.names_versions and version ~= vim.lsp.util.buf_versions[buf]) then
    progress.trusted_at = nil
  elseif version and (is_one_change or not progress.reopened) then
    progress.trusted_at = now + (may_be_early and QUIET_AFTER_REPEAT_MS or 0)
  else
    -- After several changes this may answer the first, and the answer to the last would take as long again.
    progress.trusted_at = now + (is_one_change and 0 or took) + (repeats and QUIET_AFTER_REPEAT_MS or QUIET_MS)
  end
end

---@param client vim.lsp.Client
---@return wavescope.Server
local function listen_to(client)
  ---@type wavescope.Server
  local server = { seen_at = M.now(), latency = 0, providers = {}, buffers = {} }
  local publish, request, cancel = client.handlers[PUBLISH], client.request, client.cancel_request
  ---@type table<integer, wavescope.Question>
  local questions = setmetatable({}, { __mode = "v" })
  -- A copy, since clients of one configuration share the table.
  client.handlers = vim.tbl_extend("force", client.handlers, {
    [PUBLISH] = function(err, params, ...)
      pcall(note_published, server, params)
      return (publish or vim.lsp.handlers[PUBLISH])(err, params, ...)
    end,
  })
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, handler, buf, ...)
    local progress = method == PULL and not handler and server.buffers[buf]
    if not progress then
      return request(self, method, params, handler, buf, ...)
    end
    local provider = params.identifier or ""
    ---@type wavescope.Question
    local question = { asked_at = M.now() }
    server.providers[provider], progress.question = true, question
    local sent, id = request(self, method, params, function(err, result, ...)
      question.is_answered = true
      if result and not err then
        -- Pyright answers a cancelled request with an empty list, which Neovim then shows, and goes on showing
        -- when the next answer is that nothing has changed.
        local is_sound = not question.is_cancelled and (result.kind ~= "unchanged" or progress.pulled[provider] ~= nil)
        progress.pulled[provider] = is_sound and question.asked_at or nil
      end
      return (client.handlers[PULL] or vim.lsp.handlers[PULL])(err, result, ...)
    end, buf, ...)
    questions[id or 0] = question
    return sent, id
  end
  ---@diagnostic disable-next-line: duplicate-set-field
  client.cancel_request = function(self, id, ...)
    if questions[id] then
      questions[id].is_cancelled = true
    end
    return cancel(self, id, ...)
  end
  return server
end

---Starts to follow a server's work on a buffer, unless that is done already.
---@param client vim.lsp.Client
---@param buf integer
---@return wavescope.Server
function M.follow(client, buf)
  M.changed_at(buf)
  local server = servers[client] or listen_to(client)
  servers[client] = server
  server.buffers[buf] = server.buffers[buf] or { behind_since = M.now(), messages = {}, pulled = {} }
  return server
end

---An edit in one file can break another.
---@param server wavescope.Server
---@return number
local function last_change_anywhere(server)
  local latest = 0
  for buf in pairs(server.buffers) do
    latest = math.max(latest, changed_at[buf])
  end
  return latest
end

---@param client vim.lsp.Client
---@param buf integer
---@return "current"|"pending"|"partial"|nil published Nothing if the server does not seem to publish.
---@return "current"|"pending"|nil pulled Nothing if it cannot be asked.
function M.states(client, buf)
  local server, now = M.follow(client, buf), M.now()
  local progress, latest = server.buffers[buf], last_change_anywhere(server)
  local pulled
  if client:supports_method(PULL, buf) then
    local is_answered = next(server.providers) ~= nil
      and vim.iter(pairs(server.providers)):all(function(provider)
        return (progress.pulled[provider] or 0) > latest
      end)
    pulled = is_answered and "current" or "pending"
  end
  if not progress.published_at then
    local is_expected = not pulled and now - math.max(server.seen_at, progress.behind_since) < STARTUP_MS
    return is_expected and "pending" or (not pulled and server.heard_at and "partial") or nil, pulled
  end
  local has_moved_on = (server.heard_at > latest and now - server.heard_at > QUIET_MS)
    or now - latest > SILENCE_ELSEWHERE_MS
  local may_change = latest > changed_at[buf] and progress.published_at < latest and not has_moved_on
  local is_working = next(client.progress.pending) ~= nil and now - progress.published_at < MAX_LATENCY_MS
  return (may_change or is_working) and "pending" or published_state(server, buf), pulled
end

---Neovim asks only about a buffer that is in view and was itself edited.
---@param client vim.lsp.Client
---@param buf integer
function M.ask(client, buf)
  local server = M.follow(client, buf)
  local _, pulled = M.states(client, buf)
  local question = server.buffers[buf].question or { asked_at = 0 }
  local is_under_way = not (question.is_answered or question.is_cancelled) or M.now() - question.asked_at < QUIET_MS
  if pulled ~= "pending" or (is_under_way and question.asked_at > last_change_anywhere(server)) then
    return
  end
  local static = client.server_capabilities.diagnosticProvider
  if type(static) == "table" and not next(server.providers) then
    server.providers[static.identifier or ""] = true
  end
  for provider in pairs(server.providers) do
    local params = { textDocument = { uri = vim.uri_from_bufnr(buf) }, identifier = provider ~= "" and provider or nil }
    client:request(PULL, params, nil, buf)
  end
end

return M
