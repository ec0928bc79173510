-- The subcommands of :WaveScope.
local client = require("wavescope.client")
local navigation = require("wavescope.navigation")

local M = {}

---@param overlay "lenses"|"heatmap"
---@return fun()
local function toggle(overlay)
  return function()
    if client.halted() then
      vim.notify("WaveScope: not running: " .. client.halted(), vim.log.levels.WARN)
    else
      require("wavescope.overlays").toggle(overlay)
    end
  end
end

---@type table<string, fun(argument?: string)>
local SUBCOMMANDS = {
  details = navigation.details,
  heatmap = toggle("heatmap"),
  hotspots = navigation.list_hotspots,
  lenses = toggle("lenses"),
  merge = navigation.merge,
  peaks = navigation.list_peaks,
  review = require("wavescope.review").run,
  start = client.start,
  stop = client.stop,
}

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(SUBCOMMANDS))
  table.sort(names)
  return names
end

---@param name string
function M.run(name)
  local subcommand = SUBCOMMANDS[name == "" and "details" or vim.trim(name)]
  local base = name:match("^%s*review%s+(%S.-)%s*$")
  if base then
    SUBCOMMANDS.review(base)
  elseif subcommand then
    subcommand()
  else
    vim.notify(("WaveScope: `%s` is none of %s"):format(name, table.concat(M.complete(""), ", ")), vim.log.levels.WARN)
  end
end

return M
