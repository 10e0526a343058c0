10 LET x=1: DEF FN a()=x*3
20 LET x=FN a(): GO TO 20
