10 REM Concentration with a pack of 52 cards
20 RANDOMIZE
30 LET v$="A23456789TJQK": LET s$="\h\c\d\s"
40 GO SUB 8000
50 GO SUB 1000: GO SUB 2000
60 GO SUB 3000
70 IF pairs<26 THEN GO TO 60
80 GO SUB 7000
90 INPUT "Another game (y/n)? "; LINE k$
100 IF k$="y" OR k$="Y" THEN GO TO 50
110 IF k$<>"n" AND k$<>"N" THEN GO TO 90
120 STOP

1000 REM shuffle the pack
1010 BORDER 4: PAPER 4: INK 7: CLS
1020 PRINT AT 10,10; INK 0;"Shuffling..."
1030 REM each new card takes a place at random, and the card there moves to the end
1040 DIM v(52): DIM s(52)
1050 FOR n=1 TO 52
1060 LET place=1+INT (n*RND)
1070 LET v(n)=v(place): LET s(n)=s(place)
1080 LET s(place)=1+INT ((n-1)/13): LET v(place)=n-13*(s(place)-1)
1090 NEXT n
1100 LET turns=0: LET pairs=0
1110 RETURN

2000 REM lay out the table
2010 CLS
2020 FOR n=0 TO 1
2030 PLOT n,16+n: DRAW 247-2*n,0: DRAW 0,159-2*n: DRAW 2*n-247,0: DRAW 0,2*n-159
2040 NEXT n
2050 FOR n=1 TO 52: LET card=n: GO SUB 5200: NEXT n
2060 FOR n=16 TO 18: PRINT AT n,8; PAPER 7; INK 0;TAB 30;: NEXT n
2070 PLOT INK 0;64,24: DRAW INK 0;175,0: DRAW INK 0;0,23: DRAW INK 0;-175,0: DRAW INK 0;0,-23
2080 GO SUB 6000
2090 LET m$="CONCENTRATION": GO SUB 6500
2100 RETURN

3000 REM take a turn
3010 LET first=0
3020 LET t$="First": GO SUB 4000: GO SUB 5100
3030 LET first=card
3040 LET t$="Second": GO SUB 4000: GO SUB 5100
3050 LET turns=turns+1
3060 IF v(card)=v(first) THEN GO TO 3090
3070 LET m$="Not a pair": GO SUB 6500: BEEP .2,-8
3080 GO TO 3110
3090 LET v(card)=0: LET v(first)=0: LET pairs=pairs+1
3100 LET m$="A pair!": GO SUB 6500: BEEP .1,7: BEEP .2,12
3110 GO SUB 6000: PAUSE 100
3120 GO SUB 5300: LET card=first: GO SUB 5300
3130 LET m$="": GO SUB 6500
3140 RETURN

4000 REM choose a card
4010 INPUT (t$);" card (1-52)? "; LINE k$
4020 GO SUB 4500
4030 IF card<1 OR card>52 THEN LET m$="Type a number from 1 to 52": GO TO 4070
4040 IF v(card)=0 THEN LET m$="That card has been paired": GO TO 4070
4050 IF card=first THEN LET m$="That card is already face up": GO TO 4070
4060 LET m$="": GO SUB 6500: RETURN
4070 GO SUB 6500: BEEP .2,-20
4080 GO TO 4010

4500 REM read the number typed
4510 LET card=0
4520 IF LEN k$>2 THEN RETURN
4530 FOR i=1 TO LEN k$
4540 LET digit=CODE k$(i)-CODE "0"
4550 IF digit<0 OR digit>9 THEN LET card=0: RETURN
4560 LET card=10*card+digit
4570 NEXT i
4580 RETURN

5000 REM locate a card
5010 LET tens=INT ((card-1)/10)
5020 LET row=1+3*tens: LET col=3*(card-10*tens)-2
5030 RETURN

5100 REM reveal a card
5110 GO SUB 5000
5120 LET colour=0: IF s(card)=1 OR s(card)=3 THEN LET colour=2
5130 PRINT PAPER 7; INK colour; BRIGHT 1;AT row,col;v$(v(card));" ";AT row+1,col;" ";s$(s(card))
5140 GO SUB 5400
5150 RETURN

5200 REM cover a card
5210 GO SUB 5000
5220 PRINT PAPER 7; INK 1;AT row+1,col;"\b\b";AT row,col;"\::\::";AT row,col; INVERSE 1;card
5230 RETURN

5300 REM put a card away
5310 GO SUB 5000: GO SUB 5400
5320 IF v(card)>0 THEN GO SUB 5200: RETURN
5330 PRINT AT row,col;"  ";AT row+1,col;"  "
5340 RETURN

5400 REM draw or rub out a box
5410 OVER 1
5420 PLOT 8*col-3,178-8*row: DRAW 21,0: DRAW 0,-21: DRAW -21,0: DRAW 0,20
5430 OVER 0
5440 RETURN

6000 REM show the counts
6010 PRINT PAPER 7; INK 0;AT 17,9;"Turns ";turns;AT 17,20;"Pairs ";pairs
6020 RETURN

6500 REM show a message
6510 PRINT AT 20,0,,AT 20,15-INT (LEN m$/2); INK 0;m$
6520 RETURN

7000 REM congratulate the player
7010 PRINT AT 6,6; PAPER 6; INK 2; FLASH 1;" CONGRATULATIONS! "
7020 PRINT AT 9,4; INK 0;"You found all 26 pairs";AT 11,9;"in ";turns;" turns"
7030 FOR n=0 TO 12 STEP 4: BEEP .15,n: NEXT n
7040 RETURN

8000 REM define the graphics
8010 FOR n=1 TO 5
8020 READ u$
8030 FOR i=0 TO 7: READ bits: POKE USR u$+i,bits: NEXT i
8040 NEXT n
8050 RETURN
8060 DATA "h",108,254,254,254,124,56,16,0
8070 DATA "c",56,56,214,254,214,16,56,0
8080 DATA "d",16,56,124,254,124,56,16,0
8090 DATA "s",16,56,124,254,254,84,56,0
8100 DATA "b",255,221,170,221,255,221,170,221
