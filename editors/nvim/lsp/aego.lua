-- The engine's own program is called aego too, so the unambiguous name goes first.
return {
  cmd = { vim.fn.executable("aego-tools") == 1 and "aego-tools" or "aego", "lsp", "--stdio" },
  filetypes = { "aego" },
  root_markers = { "project.aego" },
}
