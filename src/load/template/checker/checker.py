"""Gets the files of the input, the output and the answer. Exits with 0 if the output is right."""

import sys
from pathlib import Path

values: list[int] = [int(word) for word in Path(sys.argv[1]).read_text().split()[1:]]


def difference(file: str) -> int:
    words = Path(file).read_text().split()
    places = {int(word) - 1 for word in words if word.isdecimal()}
    if len(words) != 2 or len(places) != 2 or not places <= set(range(len(values))):
        sys.exit("expected two different places, from 1 to N")
    first, second = places
    return abs(values[first] - values[second])


if difference(sys.argv[2]) < difference(sys.argv[3]):
    sys.exit("another pair differs more")
