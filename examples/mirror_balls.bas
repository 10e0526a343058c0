10 REM Mirror balls: a ray-traced picture
20 BORDER 0: PAPER 6: INK 0: BRIGHT 1: CLS
30 FOR n=0 TO 8: PRINT PAPER 5; INK 1,,: NEXT n
40 REM where the balls stand, and sixteen levels of grey
50 DIM a(2): DIM c(2): DIM g(4,4)
60 READ a(1),c(1),a(2),c(2)
70 FOR i=1 TO 4: FOR j=1 TO 4: READ g(i,j): NEXT j: NEXT i
80 FOR r=175 TO 0 STEP -1
90 FOR p=0 TO 255
100 GO SUB 1000
110 IF 16*light<g(1+r-4*INT (r/4),1+p-4*INT (p/4)) THEN PLOT INK 8;p,r
120 NEXT p
130 NEXT r
140 STOP
150 DATA -.85,3.6,1.45,4.7
160 DATA 1,9,3,11,13,5,15,7,4,12,2,10,16,8,14,6

1000 REM trace a ray
1010 REM it starts at x,y,z and heads along u,v,w
1020 LET x=0: LET y=0: LET z=0: LET light=1.1
1030 LET u=p-127.5: LET v=r-103.5: LET w=211
1040 LET size=SQR (u*u+v*v+w*w): LET u=u/size: LET v=v/size: LET w=w/size
1050 FOR b=1 TO 4
1060 GO SUB 2000: IF ball=0 THEN GO TO 1090
1070 GO SUB 3000
1080 NEXT b
1090 IF v>=0 THEN LET light=light*(1-.7*v): RETURN
1100 GO SUB 4000
1110 RETURN

2000 REM find the nearest ball
2010 LET ball=0: LET reach=1000
2020 FOR n=1 TO 2
2030 LET dx=a(n)-x: LET dz=c(n)-z
2040 LET along=dx*u-y*v+dz*w
2050 LET depth=1+along*along-dx*dx-y*y-dz*dz
2060 IF along<=0 OR depth<=0 THEN GO TO 2090
2070 LET along=along-SQR depth
2080 IF along<reach THEN LET ball=n: LET reach=along
2090 NEXT n
2100 RETURN

3000 REM bounce off the ball
3010 LET x=x+reach*u: LET y=y+reach*v: LET z=z+reach*w
3020 LET dx=x-a(ball): LET dz=z-c(ball)
3030 LET push=2*(u*dx+v*y+w*dz)
3040 LET u=u-push*dx: LET v=v-push*y: LET w=w-push*dz
3050 LET light=light*(.4-.3*push)
3060 RETURN

4000 REM shade the floor
4010 LET reach=-(y+1)/v: LET x=x+reach*u: LET z=z+reach*w
4020 LET tile=INT (x+.5)+INT z
4030 REM the dark tiles fade with distance
4040 IF tile=2*INT (tile/2) THEN LET light=light*reach/(reach+5)
4050 FOR n=1 TO 2
4060 LET dx=x-a(n): LET dz=z-c(n)
4070 IF dx*dx+dz*dz<1 THEN LET light=light*.25
4080 NEXT n
4090 RETURN
