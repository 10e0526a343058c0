10 REM Reversi: both sides take the move that turns most, n times
20 INPUT n
30 LET t=0: DIM d(8): DIM e(8)
40 FOR k=1 TO 8: READ d(k),e(k): NEXT k
50 FOR g=1 TO n
60 DIM b$(8,8)
70 FOR y=2 TO 7: LET b$(y)=" ...... ": NEXT y
80 LET b$(4,4 TO 5)="XO": LET b$(5,4 TO 5)="OX"
90 LET m$="X": LET o$="O": LET pass=0
100 LET best=0: LET turn=0
110 FOR y=2 TO 7: FOR x=2 TO 7
120 IF b$(y,x)<>"." THEN GO TO 150
130 GO SUB 500
140 IF s>best THEN LET best=s: LET by=y: LET bx=x
150 NEXT x: NEXT y
160 IF best=0 THEN LET pass=pass+1: GO TO 190
170 LET pass=0: LET y=by: LET x=bx: LET turn=1: GO SUB 500
180 LET b$(y,x)=m$: LET t=t+best
190 LET t$=m$: LET m$=o$: LET o$=t$
200 IF pass<2 THEN GO TO 100
210 NEXT g
220 PRINT t
230 STOP
500 LET s=0
510 FOR k=1 TO 8
520 LET p=y+d(k): LET q=x+e(k): LET c=0
530 IF b$(p,q)=o$ THEN LET c=c+1: LET p=p+d(k): LET q=q+e(k): GO TO 530
540 IF c=0 OR b$(p,q)<>m$ THEN GO TO 570
550 LET s=s+c
560 IF turn THEN FOR j=1 TO c: LET b$(y+j*d(k),x+j*e(k))=m$: NEXT j
570 NEXT k
580 RETURN
900 DATA -1,-1,-1,0,-1,1,0,-1,0,1,1,-1,1,0,1,1
