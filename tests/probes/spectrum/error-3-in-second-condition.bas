10 DIM a(3): LET i=1
20 IF i<=3 AND a(i)=0 THEN LET i=i+1: GO TO 20
30 PRINT "no"
