"""A right player. It is optional, and shows that the interactor can be satisfied."""

low: int = 1
high: int = int(input())
while low < high:
    middle: int = (low + high) // 2
    print("?", middle, flush=True)
    if input() == "yes":
        high = middle
    else:
        low = middle + 1
print("!", low, flush=True)
