/* Extended regular expressions of the program's own, never of a user's. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include <regex.h>
#include <stdbool.h>

#define IDENTIFIER "[A-Za-z_][A-Za-z0-9_]*"

struct pattern *pattern_open(const char *expression, bool any_case);
bool pattern_match(const struct pattern *pattern, const char *text, size_t count,
                   regmatch_t *groups);
void pattern_close(struct pattern *pattern);

/* All three in one, in the same letter case. */
bool matches(const char *expression, const char *text, size_t count, regmatch_t *groups);

#endif
