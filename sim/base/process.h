/* Running other programs, with an argument vector and never through a shell. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

#include "tables/message.h"

/* A list of strings that it owns, with a NULL after the last. Start from all zeros. */
struct strings {
    char **item;
    size_t count, capacity;
};

__attribute__((format(printf, 2, 3))) void strings_add(struct strings *list, const char *format,
                                                       ...);

/* Adds each blank-separated word of `words`. */
void strings_add_words(struct strings *list, const char *words);

/* Adds a copy of each of `items`, which ends in NULL and may be NULL, after `prefix`. */
void strings_add_all(struct strings *list, const char *prefix, char *const *items);

void strings_free(struct strings *list);

/* Runs `command` in `folder` (NULL: here) and waits. Returns all that it printed, for the caller
 * to free; or NULL if it failed, with the start of that in the message. `package` is the Debian
 * package to name if the program is missing. */
char *process_run(const struct strings *command, const char *folder, const char *package,
                  struct message *error);

/* The same, but *printed gets all that it printed even if it failed; NULL if it did not start. */
bool process_try(const struct strings *command, const char *folder, const char *package,
                 char **printed, struct message *error);

/* Starts `command` on a socket, which is its standard input, and returns our end; or -1. All that
 * it prints goes to standard error. The caller closes the socket and waits for *child. */
int process_converse(const struct strings *command, pid_t *child);

/* process_run for a fixed command, whose words are separated by blanks. */
char *process_run_words(const char *words, const char *folder, const char *package,
                        struct message *error);

/* Whether it is on PATH. */
bool process_exists(const char *program);

/* What goes through a command's standard streams. The caller frees `output` and `complaints`, even
 * after a failure. Each has a zero after its end. */
struct exchange {
    const void *input;
    size_t input_size;
    bool speaks; /* its standard error passes through */

    char *output, *complaints;
    size_t output_size;
};

bool process_exchange(const struct strings *command, struct exchange *exchange,
                      struct message *error);

/* For a command that is shown to the user: writes " OPTION VALUE", with the value quoted if need
 * be. `option` is NULL for a plain argument. Writes nothing if `value` is NULL. */
void shell_write(FILE *file, const char *option, const char *value);

#endif
