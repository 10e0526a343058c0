# A DATA item with too few subscripts.
10 DIM a(2,2): READ x: PRINT x
20 DATA a(1)
