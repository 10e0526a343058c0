10 LET a=5: LET z=0: PRINT a AND 2;a OR z;z OR a;a OR a;a AND z OR z;z OR a AND 3;(a OR z)*2;-a AND a;a+1 AND a-5;NOT a OR z;(NOT z)+(NOT z)
