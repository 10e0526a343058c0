10 LET class=1: LET lambda=2: LET zx=3: LET range=4: LET main=5: LET None=6: LET True=7: LET pass=8: LET state=9: LET self=10: LET math=11: LET str=12: LET while=13: LET import=14
20 GO SUB 50: FOR i=1 TO 2: PRINT STR$ str;range;: NEXT i: STOP
50 PRINT class;lambda;zx;range;main;none;true;pass;state;self;math;while;import: RETURN
