10 REM A ghost finds the way to each cell of a maze, n times
20 INPUT n
30 LET t=0: DIM m$(9,15): DIM r(135): DIM c(135): DIM s(135)
40 FOR g=1 TO n
50 RESTORE : FOR y=1 TO 9: READ m$(y): NEXT y
60 LET first=1: LET last=0: LET d=0: LET y=2: LET x=2: GO SUB 300
70 LET d=s(first)+1: LET py=r(first): LET px=c(first): LET first=first+1
80 LET y=py-1: LET x=px: GO SUB 300
90 LET y=py+1: GO SUB 300
100 LET y=py: LET x=px-1: GO SUB 300
110 LET x=px+1: GO SUB 300
120 IF first<=last THEN GO TO 70
130 NEXT g
140 PRINT t
150 STOP
300 IF m$(y,x)="#" OR m$(y,x)="." THEN RETURN
310 IF m$(y,x)="$" THEN LET t=t+d
320 LET m$(y,x)=".": LET last=last+1
330 LET r(last)=y: LET c(last)=x: LET s(last)=d
340 RETURN
500 DATA "###############"
510 DATA "#   #     #  $#"
520 DATA "# # # ### # # #"
530 DATA "# #   # $   # #"
540 DATA "# ##### ##### #"
550 DATA "#     #     # #"
560 DATA "##### ### # # #"
570 DATA "#$        #  $#"
580 DATA "###############"
