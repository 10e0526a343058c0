10 FOR x=0 TO 1 STEP .1: PRINT x-.1*INT (x/.1),INT (x/.1): NEXT x
