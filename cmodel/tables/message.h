/* Reading what users type, and the cause of a failure in words, for the caller to print. */
#ifndef TABLES_MESSAGE_H
#define TABLES_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct message {
    char text[1024];
};

#define OUT_OF_MEMORY "out of memory"

/* Both return false, so that `return fail(...)` ends a function that failed. */
__attribute__((format(printf, 2, 3))) bool fail(struct message *message, const char *format, ...);

/* Puts a place, such as "file:line: ", in front of the cause. */
__attribute__((format(printf, 2, 3))) bool fail_at(struct message *message, const char *format,
                                                   ...);

/* A few words or a number, returned by value, so that it can stand among printf's arguments. */
struct phrase {
    char text[128];
};

__attribute__((format(printf, 1, 2))) struct phrase phrase_of(const char *format, ...);

/* Adds as much as fits to the string in `text`, which has room for `size` bytes. */
__attribute__((format(printf, 3, 4))) void append_text(char *text, size_t size, const char *format,
                                                       ...);

/* Copies as much of `text` as fits, in lower case; returns `lower`, which may be `text`. */
char *copy_lower(char *lower, size_t size, const char *text);

/* The whole of `text` as an integer from `least` to `most`. Base 0 is C's notation. */
bool integer_parse(const char *text, int base, int64_t least, int64_t most, int64_t *value);

/* Reads the digits at *text and moves past them. False if there are none, which gives 0, or if the
 * number needs more than 64 bits, which gives UINT64_MAX. */
bool integer_take(const char **text, int base, uint64_t *value);

/* Reads the decimal, hex float, inf or nan at *text and moves past it; 0 if there is none. Sets
 * errno as strtod does. */
double real_take(const char **text);

/* Finds the known name nearest to a mistyped one. Start with {typed}. */
struct suggestion {
    const char *typed;
    int distance;
    size_t agreeing; /* letters at the start, which settle a tie */
    char text[96];   /* "; did you mean 'x'?", or empty if nothing is near */
};

void suggest(struct suggestion *suggestion, const char *candidate);

/* Finds `typed`, in any letter case, among the first `count` names, or lists them in the message.
 */
bool choose(const char *subject, const char *typed, const char *const *names, int count, int *index,
            struct message *error);

#endif
