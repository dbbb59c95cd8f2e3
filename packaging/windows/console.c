/* agevm.com runs the agevm.exe beside it, and waits for its exit status.
 *
 * A prompt does not wait for a program that is marked as having a window, and agevm.exe has to be marked so.
 * For the word "agevm", both cmd and PowerShell try the extension .com before .exe, and so come here. */
#include <stdio.h>
#include <windows.h>

enum {
    MAX_PATH_LENGTH = 1 << 15,
    CANNOT_RUN = 2,
};

int wmain(int argc, wchar_t **argv);

/* agevm.exe shares the console, and decides for itself what Ctrl+C does. */
static BOOL WINAPI leave_to_program(DWORD event)
{
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE); /* the console is closing, and the program needs its five seconds to save */
    return TRUE;
}

/* Whoever kills this process, as an editor does with its debug adapter, means the program. What the program
 * has started, such as a folder's window, lives on. */
static void tie_to_this_process(HANDLE program)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, program);
}

/* Explorer hides extensions, so a player may well double-click this file, and get a console with it. */
static BOOL is_double_click(int argc)
{
    DWORD process;
    return argc == 1 && GetConsoleProcessList(&process, 1) == 1;
}

static int wait_for(HANDLE program)
{
    DWORD status = CANNOT_RUN;
    tie_to_this_process(program);
    WaitForSingleObject(program, INFINITE);
    GetExitCodeProcess(program, &status);
    return (int)status;
}

int wmain(int argc, wchar_t **argv)
{
    (void)argv;
    static wchar_t path[MAX_PATH_LENGTH];
    DWORD length = GetModuleFileNameW(NULL, path, MAX_PATH_LENGTH);
    wcscpy(path + length - wcslen(L"com"), L"exe");

    STARTUPINFOW startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    BOOL has_prompt = !(is_double_click(argc) && FreeConsole());
    if (!has_prompt)
        startup = (STARTUPINFOW){.cb = sizeof startup};
    UINT code_page = GetConsoleOutputCP();
    PROCESS_INFORMATION program;
    SetConsoleCtrlHandler(leave_to_program, TRUE);
    if (!CreateProcessW(path, GetCommandLineW(), NULL, NULL, has_prompt, 0, NULL, NULL, &startup, &program)) {
        fputs("agevm: cannot start agevm.exe, which must be in the same folder as agevm.com\n", stderr);
        return CANNOT_RUN;
    }
    int status = has_prompt ? wait_for(program.hProcess) : 0;
    SetConsoleOutputCP(code_page); /* a program that Ctrl+C has ended leaves it at UTF-8 */
    return status;
}
