title: "Largest sum of a non-empty run of numbers"
timeLimitMs: 1000
memoryLimitMb: 128
