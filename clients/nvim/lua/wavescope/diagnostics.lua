-- Reports the diagnostics of each buffer's present text, and leaves out those of any older one.
local documents = require("wavescope.documents")
local freshness = require("wavescope.freshness")
local position = require("wavescope.position")

local M = {}

local MAX_PER_BUFFER = 500

---@alias wavescope.State "current"|"pending"|"partial"|"unavailable"

---@class wavescope.Report
---@field uri string
---@field version integer
---@field state wavescope.State
---@field diagnostics lsp.Diagnostic[]

---By buffer and namespace, when diagnostics were last set.
---@type table<integer, table<integer, number>>
local set_at = {}
---By buffer, how often they were.
---@type table<integer, integer>
local revisions = {}
---What the last report of each document was made from.
---@type table<wavescope.Document, string>
local reported = setmetatable({}, { __mode = "k" })

---@param buf integer
---@return vim.lsp.Client[]
local function other_servers(buf)
  return vim.tbl_filter(function(client)
    return client.name ~= "wavescope"
  end, vim.lsp.get_clients({ bufnr = buf }))
end

---@param buf integer
function M.follow_servers(buf)
  for _, client in ipairs(other_servers(buf)) do
    freshness.follow(client, buf)
  end
end

---@param buf integer
---@param diagnostics vim.Diagnostic[]
function M.note_set(buf, diagnostics)
  revisions[buf], set_at[buf] = (revisions[buf] or 0) + 1, set_at[buf] or {}
  if diagnostics[1] and vim.api.nvim_buf_is_loaded(buf) then
    freshness.changed_at(buf)
    set_at[buf][diagnostics[1].namespace] = freshness.now()
  end
end

---@param buf integer
---@return table<string, wavescope.State> states By the part of a namespace's name that tells its server.
local function server_states(buf)
  local states = {}
  for _, client in ipairs(other_servers(buf)) do
    local published, pulled = freshness.states(client, buf)
    local name = ("lsp.%s.%d"):format(client.name, client.id)
    -- Beside answers, a server publishes what it checks only on a save, so that is not waited for.
    states[name] = pulled and published ~= "current" and "unavailable" or published
    states[name .. "."] = pulled
  end
  return states
end

---@param buf integer
---@param namespace integer
---@param states table<string, wavescope.State>
---@return boolean
local function is_current(buf, namespace, states)
  local name = vim.diagnostic.get_namespace(namespace).name
  local is_set_since_edit = (vim.tbl_get(set_at, buf, namespace) or 0) > freshness.changed_at(buf)
  for part, state in pairs(states) do
    if vim.endswith(part, ".") and name:find(part, 1, true) then
      -- An answer may be that nothing has changed, and then nothing is set.
      return state == "current"
    elseif vim.endswith(name, part) then
      return state == "current" and is_set_since_edit
    end
  end
  -- A linter says nothing of which text it read.
  return is_set_since_edit
end

---@param document wavescope.Document
---@param states table<string, wavescope.State>
---@return wavescope.Report
local function report_of(document, states)
  local buf, all = document.buf, vim.diagnostic.get(document.buf)
  local verdicts = vim.defaulttable(function(namespace)
    return is_current(buf, namespace, states)
  end)
  ---@type vim.Diagnostic[]
  local current = vim.tbl_filter(function(diagnostic)
    return verdicts[diagnostic.namespace]
  end, all)
  table.sort(current, function(a, b)
    return a.severity < b.severity or (a.severity == b.severity and a.lnum < b.lnum)
  end)
  local diagnostics = vim.tbl_map(function(diagnostic)
    local start = position.to_lsp(buf, math.max(0, diagnostic.lnum), math.max(0, diagnostic.col))
    return {
      range = { start = start, ["end"] = start },
      severity = diagnostic.severity,
      source = diagnostic.source,
      message = diagnostic.message,
    }
  end, vim.list_slice(current, 1, MAX_PER_BUFFER))

  local each, state = vim.tbl_values(states), "unavailable"
  if vim.list_contains(each, "pending") then
    state = "pending"
  elseif vim.list_contains(each, "partial") or #diagnostics < #all then
    state = "partial"
  elseif vim.list_contains(each, "current") or #all > 0 or next(set_at[buf] or {}) then
    state = "current"
  end
  return { uri = document.uri, version = document.version, state = state, diagnostics = diagnostics }
end

---@param everything boolean? Also the reports that were made before.
---@return wavescope.Report[]
function M.news(everything)
  local reports = {}
  for _, document in ipairs(documents.all()) do
    local states = server_states(document.buf)
    local parts = { document.version, revisions[document.buf] or 0 }
    for name, state in vim.spairs(states) do
      vim.list_extend(parts, { name, state })
    end
    local key = table.concat(parts, " ")
    if everything or reported[document] ~= key then
      reported[document] = key
      table.insert(reports, report_of(document, states))
    end
  end
  return reports
end

---@param uris string[]
function M.check(uris)
  for _, uri in ipairs(uris) do
    local document = documents.at(uri)
    for _, client in ipairs(document and other_servers(document.buf) or {}) do
      freshness.ask(client, assert(document).buf)
    end
  end
end

return M
