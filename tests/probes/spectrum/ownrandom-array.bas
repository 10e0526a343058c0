10 DIM r(3)
20 LET r(1)=.1
30 LET r(2)=.2
40 LET r(3)=.7
50 FOR i=1 TO 50
60 FOR j=1 TO 3
70 LET r(j)=3.97*r(j)*(1-r(j))
80 NEXT j
90 PRINT INT (r(1)*3+r(2)*3+r(3)*3);
100 NEXT i
