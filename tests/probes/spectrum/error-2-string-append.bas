10 FOR i=1 TO 2: LET s$=s$+"a": NEXT i
