10 REM """ 20:1
20 PRINT "\"\"\"";LEN "\"";CODE "\"";CHR$ 11
30 PRINT Q
