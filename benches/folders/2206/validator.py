import sys

header, *board = sys.stdin.read().splitlines()
rows, columns = (int(word) for word in header.split(" "))
assert 1 <= rows <= 1000 and 1 <= columns <= 1000 and len(board) == rows
assert all(len(row) == columns and set(row) <= set("01") for row in board)
assert board[0][0] == board[-1][-1] == "0"
