# RUN finds its line before it clears the variables.
10 INPUT a: RUN a*10
20 PRINT "no"
30 PRINT "yes"
