-- Entry points only: the rest does not load until a file is opened or a command is run.
if vim.g.loaded_wavescope or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_wavescope = true

local attach_queue = require("wavescope.attach_queue")

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost", "BufWritePost", "FileType" }, {
  group = vim.api.nvim_create_augroup("wavescope", {}),
  callback = function(event)
    attach_queue.add(event.buf)
  end,
})
-- A plugin manager may load this after files were opened.
vim.iter(vim.api.nvim_list_bufs()):each(attach_queue.add)

vim.api.nvim_create_user_command("WaveScope", function(call)
  require("wavescope.commands").run(call.args)
end, {
  nargs = "?",
  bar = true,
  desc = "Heatmap, peaks, hotspots and lenses",
  complete = function(prefix)
    return require("wavescope.commands").complete(prefix)
  end,
})

for name, direction in pairs({ next = 1, previous = -1 }) do
  vim.keymap.set({ "n", "x", "o" }, ("<Plug>(wavescope-%s-peak)"):format(name), function()
    require("wavescope.navigation").jump(direction * vim.v.count1)
  end, { desc = ("WaveScope: %s peak"):format(name) })
end
