# A parameter is not seen by the functions that its function calls.
10 DEF FN a(x)=FN b()
20 DEF FN b()=x
30 GO SUB 100: PRINT FN a(1): STOP
100 LET x=5: PRINT x: RETURN
