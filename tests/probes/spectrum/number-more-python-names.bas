10 LET min=1: LET max=2: LET float=3: LET bool=4: LET round=5: LET ord=6: LET chr=7: LET floor=8.5: LET is=9: LET del=1: LET global=2: LET sqrt=4: LET image=3: LET lines=2
20 GO SUB 100: STOP
100 PRINT min;max;float;bool;round;CODE CHR$ (ord+chr);INT floor;is;del;global;SQR sqrt;image;lines: RETURN
