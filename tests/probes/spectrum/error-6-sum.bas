10 LET a=1e38: LET b=a+a: PRINT "no"
