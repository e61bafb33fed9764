#include "base/pattern.h"

#include <stdlib.h>

#include "base/memory.h"

struct pattern {
    regex_t regex;
};

struct pattern *pattern_open(const char *expression, bool any_case)
{
    struct pattern *pattern = allocate(1, sizeof *pattern);

    if (regcomp(&pattern->regex, expression, REG_EXTENDED | (any_case ? REG_ICASE : 0)) != 0)
        out_of_memory();
    return pattern;
}

bool pattern_match(const struct pattern *pattern, const char *text, size_t count,
                   regmatch_t *groups)
{
    return regexec(&pattern->regex, text, count, groups, 0) == 0;
}

void pattern_close(struct pattern *pattern)
{
    regfree(&pattern->regex);
    free(pattern);
}

bool matches(const char *expression, const char *text, size_t count, regmatch_t *groups)
{
    struct pattern *pattern = pattern_open(expression, false);
    const bool found = pattern_match(pattern, text, count, groups);

    pattern_close(pattern);
    return found;
}
