"""Exits with 0 if stdin keeps the rules. Shrinking relies on it, so be strict."""

import re
import sys

match = re.fullmatch(r"([1-9]\d*)\n(-?\d+(?: -?\d+)*)\n", sys.stdin.read())
if not match:
    sys.exit("expected N, then a line of numbers")
values: list[int] = [int(word) for word in match[2].split()]
if not len(values) == int(match[1]) <= 100:
    sys.exit("expected exactly N numbers, and N <= 100")
if any(abs(value) > 1000 for value in values):
    sys.exit("expected numbers from -1000 to 1000")
