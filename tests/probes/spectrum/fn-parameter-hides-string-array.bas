10 DIM a$(2,2): LET a$(1)="zz": DEF FN f$(a$)=a$(1): PRINT FN f$("hi");a$(1)
