-- Entry points only: the rest does not load until a file is opened or a command is run.
if vim.g.loaded_wavescope or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_wavescope = true

local attach_queue = require("wavescope.attach_queue")

local group = vim.api.nvim_create_augroup("wavescope", {})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost", "BufWritePost", "FileType" }, {
  group = group,
  callback = function(event)
    attach_queue.add(event.buf)
  end,
})
vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "StdinReadPost" }, {
  group = group,
  callback = function(event)
    attach_queue.add_if_unnamed(event.buf)
  end,
})
-- Another server may report before WaveScope's own has started.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    require("wavescope.diagnostics").follow_servers(event.buf)
  end,
})
vim.api.nvim_create_autocmd("DiagnosticChanged", {
  group = group,
  callback = function(event)
    require("wavescope.diagnostics").note_set(event.buf, vim.tbl_get(event, "data", "diagnostics") or {})
  end,
})
-- A plugin manager may load this after files were opened.
vim.iter(vim.api.nvim_list_bufs()):each(attach_queue.add)

vim.api.nvim_create_user_command("WaveScope", function(call)
  require("wavescope.commands").run(call.args)
end, {
  nargs = "?",
  bar = true,
  desc = "Heatmap, peaks, hotspots, lenses and merging",
  complete = function(prefix)
    return require("wavescope.commands").complete(prefix)
  end,
})

for name, direction in pairs({ next = 1, previous = -1 }) do
  vim.keymap.set({ "n", "x", "o" }, ("<Plug>(wavescope-%s-peak)"):format(name), function()
    require("wavescope.navigation").jump(direction * vim.v.count1)
  end, { desc = ("WaveScope: %s peak"):format(name) })
end
