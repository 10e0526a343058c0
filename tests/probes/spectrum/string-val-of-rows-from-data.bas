10 DIM a$(2,3): FOR i=1 TO 2: READ a$(i): NEXT i
20 LET x=INT (RND*9): FOR i=1 TO 2: PRINT VAL a$(i): NEXT i
30 DATA "x+1","x*2"
