return {
  -- The engine's own program is called aego too, so the unambiguous name goes first.
  cmd = { vim.fn.executable("aego-tools") == 1 and "aego-tools" or "aego", "lsp", "--stdio" },
  filetypes = { "aego", "aes", "aegodata" },
  root_markers = { "project.aego" },
  -- A request sends the held-back changes of its own buffer only, and a rename needs those of all.
  flags = { debounce_text_changes = 0 },
}
