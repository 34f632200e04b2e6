"""A program that must fail: it stops with two numbers left."""

low: int = 1
high: int = int(input())
while low + 1 < high:
    middle: int = (low + high) // 2
    print("?", middle, flush=True)
    if input() == "yes":
        high = middle
    else:
        low = middle + 1
print("!", low, flush=True)
