10 PRINT "a";AT 3,3;"b";TAB 9;SQR -1;"c"
