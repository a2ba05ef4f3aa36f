local searches = { ["textDocument/references"] = true, ["textDocument/rename"] = true }

---Returns the scripts whose text is not what is on disk, as the protocol describes them.
---@return lsp.TextDocumentItem[]
local function unsaved_scripts()
  local scripts = {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].modified and vim.api.nvim_buf_get_name(buffer):match("%.aes$") then
      local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
      table.insert(scripts, { uri = vim.uri_from_bufnr(buffer), languageId = "aes", version = 0, text = text })
    end
  end
  return scripts
end

---Lets the server see those for the length of each search. Attaching it to them would make it their formatter too.
---@param client vim.lsp.Client
local function show_unsaved_scripts(client)
  local request = client.request
  function client:request(method, ...)
    local scripts = searches[method] and unsaved_scripts() or {}
    for _, script in ipairs(scripts) do
      self.rpc.notify("textDocument/didOpen", { textDocument = script })
    end
    local is_sent, id = request(self, method, ...)
    for _, script in ipairs(scripts) do
      self.rpc.notify("textDocument/didClose", { textDocument = { uri = script.uri } })
    end
    return is_sent, id
  end
end

return {
  -- The engine's own program is called aego too, so the unambiguous name goes first.
  cmd = { vim.fn.executable("aego-tools") == 1 and "aego-tools" or "aego", "lsp", "--stdio" },
  filetypes = { "aego" },
  root_markers = { "project.aego" },
  on_init = show_unsaved_scripts,
}
