10 INPUT a,b,c: PRINT a,b,c,RND
