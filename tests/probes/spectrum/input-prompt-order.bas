10 LET a=9: INPUT (a);"?";a'(a+1);TAB 9;b,: PRINT a;b
