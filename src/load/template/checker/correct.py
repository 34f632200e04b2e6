"""The reference. The checker takes any pair that is as good as this one."""

count: int = int(input())
values: list[int] = [int(word) for word in input().split()]
places: list[int] = sorted(range(count), key=lambda place: values[place])
print(places[0] + 1, places[-1] + 1)
