10 PRINT "a": PRINT "b": PRINT q: PRINT "c"
