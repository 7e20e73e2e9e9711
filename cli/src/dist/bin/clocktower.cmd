@echo off
rem Starts Clocktower. Without a runtime of its own, it needs Java 17 or later, under JAVA_HOME or on the PATH.
setlocal
set "lib=%~dp0..\lib"
set "java=%~dp0..\runtime\bin\java.exe"
if exist "%java%" goto run
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if exist "%java%" goto run
if defined JAVA_HOME goto missing
where /q java.exe || goto missing

:run
"%java%" "@%lib%\jvm.options" %CLOCKTOWER_JAVA_OPTS% -cp "%lib%\clocktower.jar" clocktower.cli.Main %*
exit /b %errorlevel%

:missing
echo clocktower: needs Java 17 or later; put java on the PATH, or set JAVA_HOME to its folder 1>&2
exit /b 2
