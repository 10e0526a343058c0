10 REM Balloons, for the TS2068: slide the pin under each one as it comes down
20 GO SUB 4000
30 LET popped=0: LET missed=0: LET pin=15
40 REM the end of the DATA is an error, as is BREAK, and either ends the game
50 ON ERR GO TO 100
60 READ column,drift
70 GO SUB 1000
80 GO TO 60
100 REM game over
110 ON ERR RESET
120 SOUND 7,63;8,0;9,0
130 PRINT AT 9,10; FLASH 1;" GAME OVER "
140 PRINT AT 11,6;"You popped ";popped;" of ";popped+missed
150 STOP

1000 REM float a balloon down
1010 SOUND 7,46;8,10;9,0
1020 FOR r=2 TO 19
1030 IF column+drift<0 OR column+drift>31 THEN LET drift=-drift
1040 LET column=column+drift
1050 PRINT AT r,column; INK 2;"\a"
1060 SOUND 0,60+8*r;1,0
1070 GO SUB 2000: PAUSE 4
1080 PRINT AT r,column;" "
1090 NEXT r
1100 SOUND 8,0
1110 IF ABS (column-pin)>1 THEN LET missed=missed+1: GO TO 1130
1120 GO SUB 3000
1130 PRINT AT 0,1;"Popped ";popped;AT 0,22;"Missed ";missed
1140 RETURN

2000 REM move the pin
2010 REM the stick gives 4 for left and 8 for right, and its button doubles the speed
2020 LET way=INT (STICK (1,1)/4): LET pace=1+STICK (2,1)
2030 PRINT AT 20,pin;" "
2040 IF way=1 AND pin>=pace THEN LET pin=pin-pace
2050 IF way=2 AND pin+pace<=31 THEN LET pin=pin+pace
2060 PRINT AT 20,pin;"\b"
2070 RETURN

3000 REM pop
3010 LET popped=popped+1
3020 PRINT AT 19,column; INK 2;"\c"
3030 REM a burst of noise that the envelope fades out
3040 SOUND 6,6;9,16;11,0;12,12;13,0
3050 PAUSE 20
3060 PRINT AT 19,column;" "
3070 RETURN

4000 REM set the scene
4010 BORDER 5: PAPER 5: INK 0: CLS
4020 FOR n=0 TO 23: READ bits: POKE USR "a"+n,bits: NEXT n
4030 PRINT AT 0,12; INK 1;"BALLOONS";AT 21,0; PAPER 4;" Stick moves, button hurries",
4040 RETURN
4050 DATA 60,94,191,255,126,60,24,8
4060 DATA 16,16,16,16,56,56,124,254
4070 DATA 137,74,0,195,0,82,145,16
4080 REM each balloon's column and drift
4090 DATA 15,0,8,0,24,0,2,1,29,-1,10,-1,20,1,5,2,27,-2,16,2
