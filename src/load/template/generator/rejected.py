"""A program that must fail: it allows the empty run, whose sum is 0."""

input()
best: int = 0
ending_here: int = 0
for word in input().split():
    ending_here = max(0, ending_here + int(word))
    best = max(best, ending_here)
print(best)
