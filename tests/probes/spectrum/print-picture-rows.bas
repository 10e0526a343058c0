10 PRINT INK 2;AT 1,3;"+--+"; INK 0
20 PRINT AT 2,3; INK 2;"|  |"
30 PRINT AT 3,3; INK 2;"+--+";: PRINT "after"
40 FOR y=5 TO 6 STEP .5: PRINT PAPER 5;AT y,y*3;"ab";AT y+1,y*3;"cd": NEXT y
50 PRINT AT 9,28;"long";AT 10,28;"longer";AT 11,28;"x"
60 PRINT AT 13,20;"a text that runs on for more than two rows of the screen, from a column"
70 PRINT "a",,"b"+CHR$ 8+"c";CHR$ 17;CHR$ 6;CHR$ 144,'"d"
80 PRINT #0;AT 0,4; INK 1;"low";AT 1,4;"er": PAUSE 1
90 PRINT AT 20,0;"fits": PRINT AT 21,0;"fits"
100 PRINT AT 22,0;"does not"
