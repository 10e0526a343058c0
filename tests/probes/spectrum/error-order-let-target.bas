10 DIM a(2): LET a(3)=q
