10 INPUT a: LET b=a*a: PRINT "no"
