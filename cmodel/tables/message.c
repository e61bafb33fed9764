#include "tables/message.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

bool fail(struct message *message, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(struct message *message, const char *format, ...)
{
    const struct message cause = *message;
    char place[sizeof message->text / 2];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return fail(message, "%s%s", place, cause.text);
}

struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

void append_text(char *text, size_t size, const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

char *copy_lower(char *lower, size_t size, const char *text)
{
    size_t length = 0;

    for (; text[length] && length + 1 < size; length++)
        lower[length] = (char)tolower((unsigned char)text[length]);
    lower[length] = '\0';
    return lower;
}

bool integer_parse(const char *text, int base, int64_t least, int64_t most, int64_t *value)
{
    char *end;

    errno = 0;
    *value = strtoll(text, &end, base);
    return end != text && !*end && !errno && *value >= least && *value <= most;
}

bool integer_take(const char **text, int base, uint64_t *value)
{
    const char *start = *text;
    char *end = (char *)start;

    errno = 0;
    *value = isxdigit((unsigned char)*start) ? strtoull(start, &end, base) : 0;
    *text = end;
    return end != start && !errno;
}

double real_take(const char **text)
{
    char *end;
    const double value = strtod(*text, &end);

    *text = end;
    return value;
}

/* Levenshtein's distance, ignoring letter case. `y` has at most LONGEST_NAME letters. */
static int edit_distance(const char *x, const char *y)
{
    const int length = (int)strlen(y);
    int row[LONGEST_NAME + 1];

    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *x; x++) {
        int diagonal = row[0]++;

        for (int j = 1; j <= length; j++) {
            const bool same = tolower((unsigned char)*x) == tolower((unsigned char)y[j - 1]);
            const int replace = diagonal + !same;
            const int insert_or_delete = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);

            diagonal = row[j];
            row[j] = replace < insert_or_delete ? replace : insert_or_delete;
        }
    }
    return row[length];
}

void suggest(struct suggestion *suggestion, const char *candidate)
{
    const size_t length = strlen(candidate);
    size_t agreeing = 0;

    if (length > LONGEST_NAME || strlen(suggestion->typed) > LONGEST_NAME)
        return;
    while (agreeing < length && suggestion->typed[agreeing] == candidate[agreeing])
        agreeing++;

    /* A name that was left unfinished is as near as one with a single slip. */
    const bool unfinished = agreeing > 2 && agreeing < length && !suggestion->typed[agreeing];
    const int distance = unfinished ? 1 : edit_distance(suggestion->typed, candidate);
    const bool near = distance <= 1 + (int)length / 3;
    const bool nearer = distance == suggestion->distance ? agreeing > suggestion->agreeing
                                                         : distance < suggestion->distance;

    if (near && (!suggestion->text[0] || nearer)) {
        suggestion->distance = distance;
        suggestion->agreeing = agreeing;
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", candidate);
    }
}

bool choose(const char *subject, const char *typed, const char *const *names, int count, int *index,
            struct message *error)
{
    struct suggestion nearest = {.typed = typed};
    char list[256] = "";

    for (int i = 0; i < count; i++) {
        suggest(&nearest, names[i]);
        if (nearest.text[0] && nearest.distance == 0) {
            *index = i;
            return true;
        }
        append_text(list, sizeof list, "%s%s",
                    i == 0          ? ""
                    : i < count - 1 ? ", "
                                    : " or ",
                    names[i]);
    }
    return fail(error, "%s is %s, not '%.40s'%s", subject, list, typed, nearest.text);
}
