10 DEF FN m(a,b)=a-b*INT (a/b)
20 PRINT FN m(17,5);" ";FN m(-17,5);" ";FN m(17,-5);" ";FN m(7.5,2)
30 INPUT p,q: PRINT p-q*INT (p/q)
40 LET x=27: LET c=0
50 IF x/2=INT (x/2) THEN LET x=x/2: GO TO 70
60 LET x=3*x+1
70 LET c=c+1: IF x<>1 THEN GO TO 50
80 PRINT c: PRINT FN m(1,0)
