10 REM Hangman: guess the letters in order of frequency, n times
20 INPUT n
30 LET t=0: LET a$="etaoinshrdlcumwfgypbvkjxqz"
40 FOR g=1 TO n
50 RESTORE
60 FOR w=1 TO 8
70 READ w$: LET g$="": LET lives=12
80 FOR i=1 TO LEN w$: LET g$=g$+"-": NEXT i
90 FOR k=1 TO 26
100 LET k$=a$(k): LET found=0
110 FOR i=1 TO LEN w$
120 IF w$(i)=k$ THEN LET g$(i)=k$: LET found=1
130 NEXT i
140 IF NOT found THEN LET lives=lives-1
150 IF g$=w$ THEN LET t=t+10+lives: GO TO 190
160 IF lives=0 THEN GO TO 180
170 NEXT k
180 LET t=t+1
190 NEXT w
200 NEXT g
210 PRINT t
300 DATA "cassette","joystick","printer","rainbow","keyboard","television","listing","magazine"
