10 LET i=3: FOR i=i+1 TO i*2 STEP i-2: PRINT i: NEXT i: PRINT i
