10 REM Pontoon: shuffle, and play hands until the pack runs low, n times
20 INPUT n
30 DEF FN m(a,b)=a-b*INT (a/b)
40 LET t=0: LET seed=1: DIM c(52)
50 FOR g=1 TO n
60 FOR i=1 TO 52: LET c(i)=FN m(i,13)+1: NEXT i
70 FOR i=52 TO 2 STEP -1
80 LET seed=FN m(seed*37+5,1021): LET j=FN m(seed,i)+1
90 LET z=c(i): LET c(i)=c(j): LET c(j)=z
100 NEXT i
110 LET top=0
120 LET stick=15: GO SUB 400: LET mine=h
130 IF mine>21 THEN GO TO 160
140 LET stick=17: GO SUB 400
150 IF h>21 OR mine>h THEN LET t=t+1+(mine=21)
160 IF top<32 THEN GO TO 120
170 NEXT g
180 PRINT t
190 STOP
400 LET h=0: LET aces=0
410 LET top=top+1: LET v=c(top)
420 IF v>10 THEN LET v=10
430 IF v=1 THEN LET v=11: LET aces=aces+1
440 LET h=h+v
450 IF h>21 AND aces>0 THEN LET h=h-10: LET aces=aces-1
460 IF h<stick THEN GO TO 410
470 RETURN
