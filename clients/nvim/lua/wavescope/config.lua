-- The options in `vim.g.wavescope`, checked and laid over the defaults.
local M = {}

---@class wavescope.Config
---@field cmd? string[] Starts the language server; found by itself when absent.
---@field lenses "above"|"eol"|false Where entropy is drawn.
---@field min_bits? number If set, every class and function with this much entropy has a lens, and no other.
---@field reload boolean Whether a buffer without unsaved edits follows its file.
---@field heatmap boolean Whether the gutter shows from the start.
---@field symbols "all"|"peaks" What the outline lists.
---@field folds boolean Whether `vim.lsp.foldexpr()` gets WaveScope's folds.
---@field max_bytes number Larger buffers are left alone.

---@class (partial) wavescope.Options: wavescope.Config

---@class wavescope.Option
---@field default any
---@field expected string
---@field accepts fun(value: any): boolean

---@param default any
---@param ... any The other values allowed.
---@return wavescope.Option
local function choice(default, ...)
  local values = { default, ... }
  return {
    default = default,
    expected = table.concat(vim.tbl_map(vim.inspect, values), " or "),
    accepts = function(value)
      return vim.list_contains(values, value)
    end,
  }
end

---@param default number?
---@return wavescope.Option
local function amount(default)
  return {
    default = default,
    expected = "a number, 0 or more",
    accepts = function(value)
      return type(value) == "number" and value >= 0
    end,
  }
end

---@type table<string, wavescope.Option>
local OPTIONS = {
  cmd = {
    expected = 'a list such as { "wavescope", "lsp" }',
    accepts = function(value)
      return vim.islist(value) and type(value[1]) == "string"
    end,
  },
  lenses = choice("eol", "above", false),
  min_bits = amount(nil),
  reload = choice(true, false),
  heatmap = choice(false, true),
  symbols = choice("all", "peaks"),
  folds = choice(false, true),
  max_bytes = amount(8 * 1024 * 1024),
}

---@return wavescope.Config config A faulty option has its default.
---@return string[] faults
function M.get()
  local config, faults = {}, {}
  for name, option in pairs(OPTIONS) do
    config[name] = option.default
  end
  local given = vim.g.wavescope or {}
  if type(given) ~= "table" then
    return config, { "vim.g.wavescope must be a table" }
  end
  for name, value in vim.spairs(given) do
    local option = OPTIONS[name]
    if not option then
      table.insert(faults, ("there is no option `%s`"):format(name))
    elseif option.accepts(value) then
      config[name] = value
    else
      table.insert(faults, ("`%s` must be %s, not %s"):format(name, option.expected, vim.inspect(value)))
    end
  end
  return config, faults
end

return M
