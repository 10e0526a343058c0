10 RANDOMIZE 5: DIM a(9): FOR i=1 TO 9: LET a(1+INT (RND*9))=INT (RND*9): NEXT i: FOR i=1 TO 9: PRINT a(i);: NEXT i
20 LET a$="abcdefghi": FOR i=1 TO 5: LET a$(1+RND*8)=CHR$ (65+RND*9): NEXT i: PRINT a$
