10 LET fna=2: DEF FN a()=fna: DEF FN a$()="s": PRINT FN a();FN a$()(1)
