title: "Guess a number from 1 to N, in at most 10 questions"
timeLimitMs: 1000
memoryLimitMb: 128
