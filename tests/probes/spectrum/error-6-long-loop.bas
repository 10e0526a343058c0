10 LET b=1: FOR i=1 TO 8: LET b=b*2: NEXT i: PRINT b
20 FOR j=1 TO 20: FOR i=1 TO 8
30 LET b=b*2
40 NEXT i: NEXT j: PRINT "not here"
