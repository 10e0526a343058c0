# One target of a computed GO SUB returns, and the other leaves by GO TO.
10 INPUT k: GO SUB 100+100*(k>1)
20 PRINT "back": GO TO 10
100 PRINT "a": RETURN
200 PRINT "b": GO TO 10
