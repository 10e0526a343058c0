10 LET a=1: FOR i=1 TO 200: LET a=a/.1: NEXT i
