10 DIM a(3): LET a(2)=8: INPUT i: PRINT a(i): INPUT n: FOR j=1 TO n: PRINT j: NEXT j: PRINT "abc"(n)
