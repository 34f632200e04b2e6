"""The reference. Slow and obviously right is best: it tries every run."""

count: int = int(input())
values: list[int] = [int(word) for word in input().split()]
print(max(sum(values[start:end]) for start in range(count) for end in range(start + 1, count + 1)))
