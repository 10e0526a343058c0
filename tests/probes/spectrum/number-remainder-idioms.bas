10 FOR a=-7 TO 7 STEP 3.5: PRINT a-3*INT (a/3);" ";INT (a/2);" ";a/2=INT (a/2);" ";INT (a+.5);" ";a-INT a;" ";a-INT (a/-2)*-2: NEXT a
