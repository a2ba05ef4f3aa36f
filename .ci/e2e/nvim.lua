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

  -- Only a script is open, and its mistake is made and mended without saving.
  local game = vim.fn.expand("%:p:h") .. "/game"
  local function edit(name) vim.cmd("hide edit " .. vim.fn.fnameescape(game .. "/" .. name)) end
  local function text_of(name)
    return table.concat(vim.api.nvim_buf_get_lines(vim.fn.bufnr(game .. "/" .. name), 0, -1, true), "\n")
  end
  vim.fn.mkdir(game .. "/scripts", "p")
  vim.fn.mkdir(game .. "/scenes", "p")
  vim.fn.writefile({ 'project { module="g" physics {', "layers=[Default, Ground]", "collide { Ground=[Default] } } }" }, game .. "/project.aego")
  vim.fn.writefile({ 'import "aego/physics"', 'physics.Layer("Ground")' }, game .. "/scripts/hero.aes")
  vim.fn.writefile({ 'import "aego/physics"', 'physics.LayerMask("Ground")' }, game .. "/scripts/foe.aes")
  edit("scripts/hero.aes")
  await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  vim.api.nvim_buf_set_lines(0, 2, 2, true, { '/* Луна😀 */ physics.Layer("Grund")' })
  await("the script's warning", function() return #vim.diagnostic.get(0) == 1 end)
  found = vim.diagnostic.get(0)[1]
  assert(found.code == "script-name" and found.lnum == 2 and found.col == line(3):find("Grund") - 1, vim.inspect(found))
  go_to("Grund")
  vim.lsp.buf.code_action({ apply = true })
  await("the script's fix", function() return #vim.diagnostic.get(0) == 0 and line(3):find("Ground") end)

  -- A layer is renamed from the project file, in the unsaved script and in one that is not open.
  edit("project.aego")
  go_to("Ground")
  vim.lsp.buf.rename("Floor")
  await("the rename", function() return line(2) == "layers=[Default, Floor]" and line(3):find("Floor=", 1, true) end)
  assert(text_of("scripts/hero.aes") == 'import "aego/physics"\nphysics.Layer("Floor")\n/* Луна😀 */ physics.Layer("Floor")')
  assert(text_of("scripts/foe.aes") == 'import "aego/physics"\nphysics.LayerMask("Floor")')

  -- Another program adds a scene, with a body on a layer that has no name.
  vim.fn.writefile({ "scene {", 'node "1" {', 'component "physics.Body2D" { layer=2 } } }' }, game .. "/scenes/main.aescene")
  edit("scenes/main.aescene")
  await("the scene's warning", function() return #vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].lnum == 2 end)
  vim.api.nvim_buf_set_lines(vim.fn.bufnr(game .. "/project.aego"), 1, 2, true, { "layers=[Default, Floor, Water]" })
  await("the scene's warning to go", function() return #vim.diagnostic.get(0) == 0 end)
end

local ok, problem = pcall(run)
io.stdout:write(ok and "ok: Neovim\n" or "FAIL: Neovim: " .. problem .. "\n")
vim.cmd(ok and "qall!" or "cquit!")
