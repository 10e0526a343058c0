10 REM Rule a kingdom for fifty years, n times
20 INPUT n
30 LET t=0
40 FOR g=1 TO n
50 LET people=100: LET corn=2800: LET land=1000: LET seed=5
60 FOR y=1 TO 50
70 GO SUB 500: LET price=17+r
80 IF corn>4000 THEN LET buy=INT ((corn-4000)/price): LET land=land+buy: LET corn=corn-buy*price
90 LET food=people*20: IF food>corn THEN LET food=corn
100 LET corn=corn-food
110 LET sown=land: IF sown>people*10 THEN LET sown=people*10
120 IF sown>corn*2 THEN LET sown=corn*2
130 GO SUB 500: LET corn=corn-INT (sown/2)+sown*(2+INT (r/2))
140 GO SUB 500: IF r<3 THEN LET corn=corn-INT (corn/(r+3))
150 LET starved=people-INT (food/20)
160 LET people=people-starved+INT (r/2)+1
170 GO SUB 500: IF r=0 THEN LET people=INT (people/2)+1
180 NEXT y
190 LET t=t+people+INT (land/100)
200 NEXT g
210 PRINT t
220 STOP
500 LET seed=seed*29+3: LET seed=seed-997*INT (seed/997)
510 LET r=INT (seed/100)
520 RETURN
