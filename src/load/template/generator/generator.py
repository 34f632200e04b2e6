"""Prints one input. The same seed, its first argument, must give the same input."""

import random
import sys

random.seed(int(sys.argv[1]))
count: int = random.randint(1, 12)
print(count)
print(*(random.randint(-1000, 1000) for _ in range(count)))
