10 DIM b$(2,3): DIM w$(2,1): DIM r$(3)
20 LET b$(1,2)="X": LET b$(2,3)="O": LET w$(2)="w": LET r$(2)="r"
30 SAVE "game" LINE 100: SAVE "board" DATA b$()
40 LET b$(1,2)="-": LET w$(2)="-": LET r$(2)="-"
50 LOAD "game"
100 LET b$(1,1)="!": LET r$(1)="!"
110 PRINT b$(1);b$(2,3);w$(1);w$(2);r$;"|"
