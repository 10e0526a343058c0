# A jump to any line in a range, one of which does nothing of its own.
10 INPUT n: IF n<19 OR n>200 THEN STOP
15 GO TO n
20 PRINT "end": STOP
100 PRINT "a": GO TO 20
200 PRINT "b": GO TO 20
