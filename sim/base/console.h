/* Standard error: notes, warnings and the progress line. */
#ifndef BASE_CONSOLE_H
#define BASE_CONSOLE_H

/* One line, clear of the progress line. Any thread may call it. */
__attribute__((format(printf, 1, 2))) void console_say(const char *format, ...);

/* Says "mfmasim: warning: " and the text. */
__attribute__((format(printf, 1, 2))) void console_warn(const char *format, ...);

/* For a builder's `announce`. */
void announce_build(const char *what);

/* Shown on a terminal only. A negative `fraction` means that the end is not known. */
__attribute__((format(printf, 2, 3))) void console_progress(double fraction, const char *format,
                                                            ...);

/* Takes the progress line away; call it before printing results. */
void console_clear(void);

#endif
