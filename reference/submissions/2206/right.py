import sys
from collections import deque


def shortest(grid: list[str]) -> int:
    rows, cols = len(grid), len(grid[0])
    seen = [[[False] * cols for _ in range(rows)] for _ in range(2)]
    seen[0][0][0] = True
    queue = deque([(0, 0, 0, 1)])
    while queue:
        row, col, broken, length = queue.popleft()
        if row == rows - 1 and col == cols - 1:
            return length
        for r, c in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            if 0 <= r < rows and 0 <= c < cols:
                used = broken + (grid[r][c] == "1")
                if used < 2 and not seen[used][r][c]:
                    seen[used][r][c] = True
                    queue.append((r, c, used, length + 1))
    return -1


print(shortest(sys.stdin.read().split()[2:]))
