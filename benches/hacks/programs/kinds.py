"""How many different values there are."""

input()
print(len(set(map(int, input().split()))))  # CURE print(len(set(input().split())))
