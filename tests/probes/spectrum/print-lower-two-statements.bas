10 PRINT #0;"a";: PRINT #1;"b";#2;"c";#0;AT 1,5;"d": PAUSE 0
