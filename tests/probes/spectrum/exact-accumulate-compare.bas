10 LET x=0: FOR i=1 TO 12: LET x=x+.1: PRINT x=i/10;x>=1;" ";: NEXT i
