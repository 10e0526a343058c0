10 READ a$: PRINT a$: READ b$: DATA "a",1
