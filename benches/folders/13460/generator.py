"""A plain random board, as most people would write."""

import random
import sys

random.seed(int(sys.argv[1]))
rows: int = random.randint(4, 10)
columns: int = random.randint(4, 10)
inside: list[tuple[int, int]] = [(row, column) for row in range(1, rows - 1) for column in range(1, columns - 1)]
cells: dict[tuple[int, int], str] = {place: random.choice("..#") for place in inside}
cells.update(zip(random.sample(inside, 3), "RBO"))
print(rows, columns)
for row in range(rows):
    print("".join(cells.get((row, column), "#") for column in range(columns)))
