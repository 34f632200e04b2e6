"""A plain random board, as most people would write."""

import random
import sys

random.seed(int(sys.argv[1]))
rows: int = random.randint(1, 8)
columns: int = random.randint(1, 8)
cells: list[list[str]] = [[random.choice("01") for _ in range(columns)] for _ in range(rows)]
cells[0][0] = cells[-1][-1] = "0"
print(rows, columns)
for row in cells:
    print("".join(row))
