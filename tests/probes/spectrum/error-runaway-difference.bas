10 LET x=1: LET y=-1
20 LET t=x-y: LET y=-x: LET x=t: GO TO 20
