10 LET a$="a"+CHR$ 13+"b"+CHR$ 6+"c"+CHR$ 22+CHR$ 5+CHR$ 5+"d"+CHR$ 23+CHR$ 9+CHR$ 0+"e": PRINT a$;LEN a$
