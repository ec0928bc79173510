-- Draws the heat of each line in the sign column.
local namespace = vim.api.nvim_create_namespace("wavescope.heatmap")

---Wider as well as redder, so that the shades differ without colour.
local BARS = { "▎", "▌", "▊", "█" }
---Below diagnostics, breakpoints and version control signs.
local PRIORITY = 1

---@param buf integer
---@param heatmap { shades: integer[] }
local function draw(buf, heatmap)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for line = 1, math.min(#heatmap.shades, vim.api.nvim_buf_line_count(buf)) do
    local shade = heatmap.shades[line]
    if shade > 0 then
      local sign = { sign_text = BARS[shade], sign_hl_group = "WaveScopeHeat" .. shade, priority = PRIORITY }
      vim.api.nvim_buf_set_extmark(buf, namespace, line - 1, 0, sign)
    end
  end
end

---@type wavescope.Overlay
return {
  method = "wavescope/heatmap",
  namespace = namespace,
  shown = require("wavescope.config").get().heatmap,
  draw = draw,
}
