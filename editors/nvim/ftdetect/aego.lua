vim.filetype.add({ extension = { aego = "aego" } })
