10 LET a=2
20 LET a=a*a: GO TO 20
