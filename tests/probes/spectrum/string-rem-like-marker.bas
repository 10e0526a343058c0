10 REM 50:2
20 PRINT "  # 99:9": REM 70
30 LET a$="x  # 10": PRINT a$;q: REM # 5
