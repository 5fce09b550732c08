/* parlour.exe and parlour-window.exe. Python runs inside them, so that the task bar and
   "Open with" show Parlour's name and icon. MODULE is the one whose main() to call. */

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define OWN_ARGUMENTS 2

typedef int (*PythonMain)(int, wchar_t **);

/* The coach's worker and the processes of --jobs are started by way of sys.executable. */
static wchar_t start[] =
    L"import sys; sys.executable = sys._base_executable = sys.prefix + '\\\\python.exe'; "
    L"from " MODULE " import main; sys.exit(main())";

static int fail(void) {
    const wchar_t *message = L"Part of Parlour is missing or damaged. "
                             L"Install it again: your games and scores will be kept.";
#ifdef WINDOWED
    MessageBoxW(NULL, message, L"Parlour", MB_ICONERROR);
#else
    fwprintf(stderr, L"parlour: %ls\n", message);
#endif
    return 1;
}

int wmain(int count, wchar_t **given) {
    static wchar_t path[LONGEST_PATH + 32];
    if (!GetModuleFileNameW(NULL, path, LONGEST_PATH)) return fail();
    wcscpy(wcsrchr(path, L'\\'), L"\\runtime");
    SetDllDirectoryW(path);
    wcscat(path, L"\\python311.dll");
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    PythonMain run = python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
    wchar_t **arguments = calloc(count + OWN_ARGUMENTS + 1, sizeof *arguments);
    if (!run || !arguments) return fail();

    arguments[0] = given[0];
    arguments[1] = L"-c";
    arguments[2] = start;
    for (int place = 1; place < count; place++) arguments[OWN_ARGUMENTS + place] = given[place];
    return run(count + OWN_ARGUMENTS, arguments);
}
