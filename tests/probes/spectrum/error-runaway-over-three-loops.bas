10 LET x=2: FOR i=1 TO 60: LET x=x*2: NEXT i
20 FOR i=1 TO 60: LET x=x*2: NEXT i
30 FOR i=1 TO 60: LET x=x*2: NEXT i: PRINT "done"
