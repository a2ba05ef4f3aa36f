vim.bo.expandtab = true
vim.bo.shiftwidth = 2
-- The format has no comments.
vim.bo.comments = ""
vim.bo.commentstring = ""
-- Names such as Key.Space and bus.ui.volume are one word.
vim.opt_local.iskeyword:append(".")
-- The server reports and fixes a missing final newline; Neovim would then add a second.
vim.bo.fixendofline = false
vim.b.undo_ftplugin = "setlocal fixendofline< expandtab< shiftwidth< comments< commentstring< iskeyword<"
