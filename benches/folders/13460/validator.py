import sys

header, *board = sys.stdin.read().splitlines()
rows, columns = (int(word) for word in header.split(" "))
assert 3 <= rows <= 10 and 3 <= columns <= 10 and len(board) == rows
assert all(len(row) == columns and set(row) <= set(".#RBO") for row in board)
assert set(board[0] + board[-1]) == {"#"} and all(row[0] == row[-1] == "#" for row in board)
assert all("".join(board).count(piece) == 1 for piece in "RBO")
