-- Drives a real Neovim, set up by the snippet in docs/editors.md, on a broken file.
local function run()
  local function line(n) return vim.api.nvim_buf_get_lines(0, n - 1, n, true)[1] end
  local function await(what, holds) assert(vim.wait(30000, holds, 20), "timed out waiting for " .. what) end
  local function go_to(word) vim.api.nvim_win_set_cursor(0, { 3, line(3):find(word, 1, true) - 1 }) end
  local function group(word) return vim.fn.synIDattr(vim.fn.synID(3, line(3):find(word, 1, true), 0), "name") end

  assert(vim.bo.filetype == "aego", "file type")
  assert(group("engine") == "aegoBlock" and group("name") == "aegoField" and group("120") == "aegoNumber", "syntax")

  await("the diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.code == "colon-for-equals" and found.col == line(3):find(":") - 1, vim.inspect(found))

  go_to(":")
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.kind == "quickfix" end })
  await("the fix", function() return #vim.diagnostic.get(0) == 0 and line(3):find("fixedHz=120") end)

  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ bufnr = buffer })[1]
  vim.api.nvim_buf_set_lines(0, 2, 3, true, { (line(3):gsub("120", "120 maxFi")) })
  go_to(" }")
  local items = client:request_sync("textDocument/completion", vim.lsp.util.make_position_params(0, client.offset_encoding), 30000, buffer).result
  local item = vim.iter(items):find(function(item) return item.label == "maxFixedSteps" end)
  item.textEdit.newText = item.textEdit.newText:gsub("%${1:(.-)}", "%1") -- accept the default
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
  assert(line(3):find("fixedHz=120 maxFixedSteps=4 }", 1, true), line(3))

  go_to("engine")
  vim.lsp.buf.hover()
  await("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
  local shown = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)
  assert(table.concat(shown, "\n"):find("8.33 ms", 1, true), "hover")
  await("the inlay hints", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 3 end)

  vim.lsp.buf.format({ timeout_ms = 30000 })
  assert(line(3) == '  name="Луна😀"' and line(5) == "    fixedHz=120", "formatting")

  local unended = vim.fn.expand("%:p:h") .. "/unended.aego"
  vim.fn.writefile({ "project {", '  module="g"', "}" }, unended, "b")
  vim.cmd("hide edit " .. vim.fn.fnameescape(unended))
  await("the warning", function() return #vim.diagnostic.get(0) == 1 end)
  vim.lsp.buf.format({ timeout_ms = 30000 })
  vim.cmd("silent write")
  assert(vim.deep_equal(vim.fn.readfile(unended, "b"), { "project {", '  module="g"', "}", "" }), "one final newline")

  -- Another program adds a script, the editor changes it without saving, and then an action is renamed.
  local game = vim.fn.expand("%:p:h") .. "/game"
  vim.fn.mkdir(game .. "/scripts", "p")
  vim.fn.writefile({ 'project { module="g"', "input version=2 { action { name=Jump }", "context { name=Play actions=[Jump] } } }" }, game .. "/project.aego")
  vim.cmd("hide edit " .. vim.fn.fnameescape(game .. "/project.aego"))
  await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  vim.fn.writefile({ 'import "aego/input"', 'input.Held("Jump") input.Held("Duck")' }, game .. "/scripts/hero.aes")
  await("the script's warning", function() return #vim.diagnostic.get(0) == 1 end)
  local script = vim.fn.bufadd(game .. "/scripts/hero.aes")
  vim.fn.bufload(script)
  vim.api.nvim_buf_set_lines(script, 1, 1, true, { '// Луна', 'input.Pressed("Jump")' })
  go_to("Jump")
  vim.lsp.buf.rename("Leap")
  await("the rename", function() return line(2):find("name=Leap") and line(3):find("[Leap]", 1, true) end)
  local renamed = vim.api.nvim_buf_get_lines(script, 1, -1, true)
  assert(vim.deep_equal(renamed, { '// Луна', 'input.Pressed("Leap")', 'input.Held("Leap") input.Held("Duck")' }), vim.inspect(renamed))
  await("a check of the unsaved script", function()
    local found_now = vim.diagnostic.get(0)
    return #found_now == 1 and found_now[1].message:find("hero.aes:4 uses the action `Duck`", 1, true) ~= nil
  end)
end

local ok, problem = pcall(run)
io.stdout:write(ok and "ok: Neovim\n" or "FAIL: Neovim: " .. problem .. "\n")
vim.cmd(ok and "qall!" or "cquit!")
