10 INPUT n: IF n THEN LET a$="set"+STR$ n
20 PRINT "here": PRINT a$
