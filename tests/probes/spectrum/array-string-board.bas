10 DIM b$(3,4): DIM w$(3,5): DIM r$(4)
20 FOR y=1 TO 3: FOR x=1 TO 4: LET b$(y,x)=CHR$ (96+4*y+x): NEXT x: READ w$(y): NEXT y
30 LET b$(1,1)="": LET b$(1,2)="long": LET b$(2)="xy": LET b$(3,2 TO 3)="Q"
40 LET t$=b$(2,1): LET b$(2,1)=b$(2,2): LET b$(2,2)=t$
50 LET t$=w$(1): LET w$(1)=w$(2): LET w$(2)=t$
60 LET r$="abcdef": LET r$(2)="*": LET r$(3)=r$(1): LET r$(4)=""
70 FOR y=1 TO 3: PRINT b$(y);"|";w$(y);"|";w$(y,2);b$(y,y);r$(y): NEXT y
80 PRINT VAL$ "b$(3,4)+w$(2, TO 2)+r$";LEN r$
90 LET y=INT (RND*.5)-1: PRINT b$(y+1,1)
100 DATA "go","","lanterns"
