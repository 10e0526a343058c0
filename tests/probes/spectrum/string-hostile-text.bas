10 REM """ ''' \\ {x} # -*- coding: x -*-
20 PRINT """""""";"'''";"\\n\\";"{0}{{%s";"#";"\\N{x}": LET a$="\\": PRINT a$;LEN a$;"{";a$;"}"
30 REM fmt: off
40 REM type: ignore
50 DATA "\\""","'": READ a$,b$: PRINT a$;b$
