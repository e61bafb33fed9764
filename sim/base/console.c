#include "base/console.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

void console_clear(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

void console_say(const char *format, ...)
{
    va_list arguments;

    fflush(stdout);
    flockfile(stderr);
    console_clear();
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void console_warn(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = text_of_list(format, arguments);
    va_end(arguments);
    console_say("mfmasim: warning: %s", text);
    free(text);
}

void announce_build(const char *what)
{
    console_say("building %s", what);
}

void console_progress(double fraction, const char *format, ...)
{
    enum { BAR = 20 };
    const int filled = (int)(fraction * BAR);
    char text[50]; /* with the bar, short of 80 columns: a wrapped line cannot be redrawn */
    va_list arguments;

    if (!isatty(STDERR_FILENO))
        return;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (fraction < 0)
        fprintf(stderr, "\r%s\033[K", text);
    else
        fprintf(stderr, "\r[%.*s%*s] %3.0f%% %s\033[K", filled, "####################",
                BAR - filled, "", 100 * fraction, text);
}
