10 LET a=1e20: IF a*a>0 THEN PRINT "no"
