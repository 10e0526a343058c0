10 LET a=0: LET b=1/a: PRINT "no"
