title: "Print the places of two numbers that differ the most"
timeLimitMs: 1000
memoryLimitMb: 128
isSpecialJudge: true
