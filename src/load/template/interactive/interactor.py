"""Gets the input's file, and talks to the program. Exits with 0 if that is right, and 1 if not.

It says N. To "? X" it replies "yes" if the secret is at most X, and else "no". "! X" is the answer.
"""

import sys
from pathlib import Path

QUESTIONS: int = 10
largest, secret = (int(word) for word in Path(sys.argv[1]).read_text().split())
print(largest, flush=True)
for asked in range(QUESTIONS + 1):
    words: list[str] = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit('expected "? X" or "! X"')
    if words[0] == "!":
        sys.exit(0 if int(words[1]) == secret else f"the secret is {secret}")
    if asked < QUESTIONS:
        print("yes" if secret <= int(words[1]) else "no", flush=True)
sys.exit(f"more than {QUESTIONS} questions")
