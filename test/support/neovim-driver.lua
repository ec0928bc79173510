-- Lets a test drive headless Neovim: a line of JSON `{code, args}` in, a line `{value}` or `{failure}` out.
local partial = ""

local function answer(channel, line)
  local request = vim.json.decode(line)
  local ok, value = pcall(function()
    return assert(loadstring(request.code))(unpack(request.args))
  end)
  vim.fn.chansend(channel, vim.json.encode(ok and { value = value } or { failure = tostring(value) }) .. "\n")
end

vim.fn.stdioopen({
  on_stdin = function(channel, lines)
    if #lines == 1 and lines[1] == "" then
      vim.cmd("qall!")
    end
    lines[1] = partial .. lines[1]
    partial = table.remove(lines)
    for _, line in ipairs(lines) do
      answer(channel, line)
    end
  end,
})
