10 FOR i=1 TO 12: LET p=i*1.15: PRINT INT (p*100+.5)/100;" ";INT (p*100);" ";INT (i*.1*10): NEXT i
