10 LET a=1: LET b=zz: PRINT "no"
