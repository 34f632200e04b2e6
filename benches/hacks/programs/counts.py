"""How often the most frequent value occurs."""

from collections import Counter

input()
counts = Counter(map(int, input().split()))  # CURE counts = Counter(input().split())
print(max(counts.values()))
