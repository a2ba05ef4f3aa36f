vim.filetype.add({ extension = { aego = "aego" } })

-- The game's other files get a type so that the server attaches to them. Another plugin's type for them wins.
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.aes", "*.aescene", "*.aeprefab", "*.aepreset", "*.aeanim", "*.aeinput" },
  callback = function(event)
    vim.cmd.setfiletype(vim.endswith(event.file, ".aes") and "aes" or "aegodata")
  end,
})
