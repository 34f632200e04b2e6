"""Decides whether an output is right, for a problem that has several right answers."""

import sys
from pathlib import Path

RIGHT, WRONG, CANNOT_TELL = 0, 1, 3


def check(given: list[str], output: list[str], answer: list[str]) -> int:
    """Each list holds a file's tokens: the input, your program's output, and a right answer."""
    if output == answer:
        return RIGHT
    # Fill this in: return RIGHT if the output does what the statement asks, and WRONG if not.
    # Where the best value is wanted, compare the output's with the answer's.
    print("check() has yet to be filled in", file=sys.stderr)
    return CANNOT_TELL


sys.exit(check(*(Path(name).read_text().split() for name in sys.argv[1:4])))
