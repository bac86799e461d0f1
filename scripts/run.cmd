@echo off
rem Sets up what is missing and starts the site. Arguments go to "hivewar serve".
setlocal
for %%P in ("py -3" "python" "python3") do (
    call %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && (
        set "PYTHON=%%~P"
        goto start
    )
)
echo Hive War needs Python 3.11 or later. Get it from https://www.python.org/downloads/
goto failed

:start
call %PYTHON% "%~dp0launch.py" run %*
if not errorlevel 1 exit /b 0

:failed
rem After a double click, the window would close before the message could be read.
pause
exit /b 1
