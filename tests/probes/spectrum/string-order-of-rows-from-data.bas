10 DIM a$(4,3): FOR i=1 TO 4: READ a$(i): NEXT i
20 FOR i=1 TO 3: PRINT a$(i)<a$(i+1);: NEXT i
30 DATA "a^","a_","`","a"
