10 LET S$(1)="A"
