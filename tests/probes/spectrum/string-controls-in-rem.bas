10 REM a\{10}import os\{12}\{27}[2J\{0}b
20 PRINT LEN "\{10}\{0}\{27}";CODE "\{10}": REM \{255}\{34}
