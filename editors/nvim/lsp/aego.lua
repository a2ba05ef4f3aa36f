---Returns the text of each script that is not as on disk, by its URI.
---@return table<string, string>
local function unsaved_scripts()
  local scripts = {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].modified and vim.api.nvim_buf_get_name(buffer):match("%.aes$") then
      scripts[vim.uri_from_bufnr(buffer)] = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
    end
  end
  return scripts
end

---Keeps the server told of those. Attaching it to them would make it their formatter too.
---@param client vim.lsp.Client
local function share_unsaved_scripts(client)
  local shared = {}
  local function share()
    local unsaved = unsaved_scripts()
    for uri in pairs(shared) do
      if not unsaved[uri] then client.rpc.notify("textDocument/didClose", { textDocument = { uri = uri } }) end
    end
    for uri, text in pairs(unsaved) do
      if shared[uri] ~= text then -- opening it again gives the server its whole text anew
        client.rpc.notify("textDocument/didOpen", { textDocument = { uri = uri, languageId = "aes", version = 0, text = text } })
      end
    end
    shared = unsaved
  end

  local request = client.request
  function client:request(...)
    share()
    return request(self, ...)
  end
  vim.api.nvim_create_autocmd({ "LspNotify", "BufEnter", "BufWritePost" }, {
    callback = function()
      if client:is_stopped() then return true end -- which removes this command
      share()
    end,
  })
end

return {
  -- The engine's own program is called aego too, so the unambiguous name goes first.
  cmd = { vim.fn.executable("aego-tools") == 1 and "aego-tools" or "aego", "lsp", "--stdio" },
  filetypes = { "aego" },
  root_markers = { "project.aego" },
  on_init = share_unsaved_scripts,
}
