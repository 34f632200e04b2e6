"""A program that must fail: when all are equal, it gives one place twice."""

input()
values: list[int] = [int(word) for word in input().split()]
print(values.index(max(values)) + 1, values.index(min(values)) + 1)
