# Whole numbers overflow too.
10 LET a=1e6
20 FOR i=1 TO 2: LET a=INT (a*a): LET a=INT (a*a): PRINT a: NEXT i
