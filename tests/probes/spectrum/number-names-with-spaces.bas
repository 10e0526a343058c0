10 LET high score=5: LET HIGHSCORE=high score+1: LET a 1=2: PRINT H ighs core;A1
