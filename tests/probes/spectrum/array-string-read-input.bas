10 DIM a$(2,3): READ a$(1),a$(2,2): PRINT a$(1);a$(2);"|": INPUT a$(1); LINE a$(2,2 TO ): PRINT a$(1);a$(2);"|": DATA "a","bcd"
