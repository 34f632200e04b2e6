"""The largest sum of a non-empty subarray, found by trying every one."""


def main() -> None:
    n = int(input())
    values: list[int] = [int(token) for token in input().split()]
    print(max(sum(values[start:end]) for start in range(n) for end in range(start + 1, n + 1)))


main()
