10 LET n=4: DIM a(2): LET a(2)=3: LET s$="abc": DEF FN d(x)=x*x
20 FOR i=1 TO 5: INPUT x: PRINT x: NEXT i
