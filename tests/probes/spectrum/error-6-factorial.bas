10 LET f=1: FOR i=1 TO 40: LET f=f*i: PRINT AT 0,0;i,f: NEXT i
