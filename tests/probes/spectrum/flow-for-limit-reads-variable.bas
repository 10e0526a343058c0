# The limit sees the old value of the variable, even through VAL or FN.
10 DEF FN a()=i+2: LET a$="i+2": LET i=5
20 FOR i=1 TO VAL a$: PRINT i;: LET i=i+1: NEXT i
30 FOR i=1 TO FN a(): PRINT i;: NEXT i: PRINT i
40 FOR i=INT (RND*100) TO i+RND*100: PRINT i: LET i=i+9: NEXT i
