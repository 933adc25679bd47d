project = "tictactoe-tw"
html_show_copyright = False
highlight_language = "text"
