/* hidden_unit UNIT: a command for `probe --command`, which fills in each row's d with the model. */
#include "arith/dot.h"
#include "files/vectors.h"

static bool answer(void *context, const struct row *row, struct message *error)
{
    struct row answered = *row;

    answered.d = (struct expected){.bits = dot_row(row->unit, &row->in)};
    row_write(context, &answered);
    return putc('\n', context) != EOF || fail(error, "cannot write");
}

int main(int argc, char **argv)
{
    struct message error = {"usage: hidden_unit UNIT < ROWS"};
    struct mfmasim_unit unit;
    struct lines lines;
    bool ok = argc == 2 && unit_parse(argv[1], &unit, &error) && lines_open(&lines, "-", &error);

    if (ok) {
        ok = vectors_read(&lines, &(struct row_sink){answer, .context = stdout, .unit = &unit},
                          &error);
        lines_close(&lines);
    }
    if (!ok)
        fprintf(stderr, "hidden_unit: %s\n", error.text);
    return ok ? 0 : 2;
}
