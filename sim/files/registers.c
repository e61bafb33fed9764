#include "files/registers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "files/vectors.h"
#include "isa/tokens.h"

static bool read_line(struct register_file *file, char *line, struct patterns *words,
                      struct message *error)
{
    static const struct format word = FORMAT("a lane", FORMAT_INTEGER, 0, 31, 0);
    char *values = strsep(&line, "#"), *name = trim(strsep(&values, ":"));
    struct range range;

    if (!values && !name[strspn(name, ", \t")])
        return true;
    copy_lower(name, strlen(name) + 1, name);
    if (!values || !token_range(name, &range) || range.count != 1)
        return fail(error,
                    "expected a register from v0 to v255 or a0 to a255 and a colon, not '%.40s'",
                    name);
    if (file->named[range.first])
        return fail(error, "%s is given twice", name);
    if (!patterns_parse(words, &word, values, error))
        return fail_at(error, "%s: ", name);
    if (words->count != LANES)
        return fail(error, "%s has %zu words, not one for each of the %d lanes", name, words->count,
                    LANES);
    for (int lane = 0; lane < LANES; lane++)
        file->registers.word[range.first][lane] = (uint32_t)words->bits[lane];
    file->named[range.first] = true;
    return true;
}

bool register_file_read(struct register_file *file, const char *path, struct message *error)
{
    struct patterns words = {0};
    struct lines lines;
    bool ok = lines_open(&lines, path, error);

    for (char *line; ok && (line = lines_next(&lines, error));)
        ok = read_line(file, line, &words, error) || lines_blame(&lines, error);
    ok = ok && !lines.failed;
    if (ok && !words.count) /* which a dump may be too */
        console_warn("%s holds no register, so all start at zero", lines.name);
    lines_close(&lines);
    free(words.bits);
    return ok;
}

void register_file_write(const struct register_file *file, FILE *stream)
{
    for (int reg = 0; reg < REGISTERS; reg++) {
        if (!file->named[reg])
            continue;
        fprintf(stream, "%s:", range_text((struct range){reg, 1}).text);
        for (int lane = 0; lane < LANES; lane++)
            fprintf(stream, " %08" PRIx32, file->registers.word[reg][lane]);
        fputc('\n', stream);
    }
}
