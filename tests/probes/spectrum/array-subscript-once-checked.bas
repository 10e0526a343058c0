10 DIM a(3): DIM b(5): LET a(2)=-1: LET b(4)=7
20 LET x=INT (RND*.5)+2: LET x=x+a(1)+a(2)+1
30 IF a(x)=0 THEN STOP
40 PRINT b(x+2): LET x=a(x)
50 PRINT b(x)
