10 REM A snake steers to its food for 300 moves or until it is trapped, n times
20 INPUT n
30 LET t=0
40 FOR g=1 TO n
50 DIM b(16,22): DIM u(100): DIM v(100)
60 FOR i=1 TO 22: LET b(1,i)=1: LET b(16,i)=1: NEXT i
70 FOR i=1 TO 16: LET b(i,1)=1: LET b(i,22)=1: NEXT i
80 LET y=8: LET x=8: LET head=1: LET tail=1: LET seed=7
90 LET u(1)=y: LET v(1)=x: LET b(y,x)=1: GO SUB 600
100 FOR m=1 TO 300
110 LET dy=(fy>y)-(fy<y): LET dx=0
120 IF dy=0 THEN LET dx=(fx>x)-(fx<x)
130 FOR k=1 TO 4
140 IF b(y+dy,x+dx)=0 THEN GO TO 180
150 LET z=dy: LET dy=dx: LET dx=-z
160 NEXT k
170 GO TO 250
180 LET y=y+dy: LET x=x+dx: LET t=t+1
190 LET head=head+1: IF head>100 THEN LET head=1
200 LET u(head)=y: LET v(head)=x: LET b(y,x)=1
210 IF y=fy AND x=fx THEN LET t=t+10: GO SUB 600: GO TO 240
220 LET b(u(tail),v(tail))=0
230 LET tail=tail+1: IF tail>100 THEN LET tail=1
240 NEXT m
250 NEXT g
260 PRINT t
270 STOP
600 LET seed=seed*21+11: LET seed=seed-1009*INT (seed/1009)
610 LET fy=2+seed-14*INT (seed/14): LET fx=2+INT (seed/51)
620 IF b(fy,fx) THEN GO TO 600
630 RETURN
