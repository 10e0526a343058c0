10 LET v=2: LET a$="v*3": INPUT a: PRINT a,VAL a$: INPUT b
20 LET w=30: PRINT w
