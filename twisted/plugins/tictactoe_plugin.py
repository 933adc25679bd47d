from twisted.application.service import ServiceMaker

tictactoe = ServiceMaker("tictactoe", "tictactoe_tw.tap", "A server for tic-tac-toe and Omok.", "tictactoe")
