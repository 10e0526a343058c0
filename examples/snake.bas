10 REM Snake: eat the apples, and miss the walls and your own tail
20 RANDOMIZE : LET best=0: GO SUB 5000
30 GO SUB 1000
40 GO SUB 2000
50 GO SUB 4000
60 GO TO 30

1000 REM set up the garden
1010 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS
1020 PAPER 2: INK 6: BRIGHT 0
1030 FOR n=0 TO 31: PRINT AT 1,n;"\g";AT 21,n;"\g": NEXT n
1040 FOR n=2 TO 20: PRINT AT n,0;"\g";AT n,31;"\g": NEXT n
1050 FOR n=10 TO 21: PRINT AT 6,n;"\g";AT 16,n;"\g": NEXT n
1060 PAPER 0: INK 7: BRIGHT 1
1070 PRINT AT 0,0;"Apples 0";TAB 13; INK 4;"SNAKE"; INK 7;TAB 24;"Best ";best
1080 REM the body is a ring of places, from its tail to its head
1090 DIM r(600): DIM c(600)
1100 FOR n=1 TO 4: LET r(n)=11: LET c(n)=3+n: PRINT AT 11,3+n; INK 4;"\e": NEXT n
1110 LET tail=1: LET head=4: LET row=11: LET col=7
1120 LET down=0: LET across=1: LET h$="\a": LET apples=0
1130 PRINT AT row,col; INK 6;h$: GO SUB 3000
1140 PRINT #1;AT 1,0;"Arrows or QAOP. Press any key.": PAUSE 0: INPUT ""
1150 RETURN

2000 REM crawl until a crash
2010 LET k$=INKEY$: IF k$<>"" THEN GO SUB 2500
2020 LET row=row+down: LET col=col+across
2030 REM a square's colour tells what is there: 71 is nothing and 66 an apple
2040 LET ahead=ATTR (row,col)
2050 IF ahead<>71 AND ahead<>66 THEN RETURN
2060 PRINT AT r(head),c(head); INK 4;"\e";AT row,col; INK 6;h$
2070 LET head=head+1: IF head>600 THEN LET head=1
2080 LET r(head)=row: LET c(head)=col
2090 IF ahead=66 THEN GO SUB 3500: GO TO 2010
2100 PRINT AT r(tail),c(tail);" ": BEEP .004,-10
2110 LET tail=tail+1: IF tail>600 THEN LET tail=1
2120 GO TO 2010

2500 REM steer
2510 IF across=0 THEN GO TO 2550
2520 IF k$="7" OR k$="q" THEN LET down=-1: LET across=0: LET h$="\c"
2530 IF k$="6" OR k$="a" THEN LET down=1: LET across=0: LET h$="\d"
2540 RETURN
2550 IF k$="5" OR k$="o" THEN LET down=0: LET across=-1: LET h$="\b"
2560 IF k$="8" OR k$="p" THEN LET down=0: LET across=1: LET h$="\a"
2570 RETURN

3000 REM drop an apple
3010 LET y=2+INT (19*RND): LET x=1+INT (30*RND)
3020 IF ATTR (y,x)<>71 THEN GO TO 3010
3030 PRINT AT y,x; INK 2;"\f"
3040 RETURN

3500 REM eat an apple
3510 LET apples=apples+1: PRINT AT 0,7;apples
3520 BEEP .02,12: BEEP .02,19: BEEP .03,24
3530 GO SUB 3000
3540 RETURN

4000 REM crash
4010 PRINT AT r(head),c(head); INK 6; PAPER 2; FLASH 1;h$
4020 FOR n=12 TO -12 STEP -3: BEEP .05,n: NEXT n
4030 IF apples>best THEN LET best=apples: PRINT AT 0,29;best
4040 PRINT #1;AT 1,0;"ENTER plays again, N stops."
4050 PAUSE 0: LET k$=INKEY$
4060 IF k$="n" OR k$="N" THEN STOP
4070 IF k$<>CHR$ 13 THEN GO TO 4050
4080 RETURN

5000 REM define the graphics
5010 FOR n=0 TO 55: READ bits: POKE USR "a"+n,bits: NEXT n
5020 RETURN
5030 REM the head going right, left, up and down
5040 DATA 120,236,254,249,249,254,236,120
5050 DATA 30,55,127,159,159,127,55,30
5060 DATA 24,36,102,255,189,255,255,126
5070 DATA 126,255,255,189,255,102,36,24
5080 REM the body, an apple and a brick
5090 DATA 60,126,231,219,219,231,126,60
5100 DATA 12,16,110,255,255,255,126,52
5110 DATA 255,8,8,8,255,128,128,128
