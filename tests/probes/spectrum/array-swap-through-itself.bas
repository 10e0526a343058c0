10 DIM a(3): LET a(1)=2: LET a(2)=3: LET a(a(1))=a(a(a(1))-2): PRINT a(1);a(2);a(3)
