/* What each parser's harness gives to libFuzzer, or to the program that replays files. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "files/row.h"
#include "files/tensor/file.h"
#include "tables/isa.h"

enum { VARIANTS = 6 };

struct input {
    const uint8_t *data;
    size_t size;
    const char *path; /* a file that holds the data */
    char *text;       /* a copy with a zero byte after it, which the harness may change */
    size_t variant;   /* below VARIANTS; chooses among the options that a user could give */
};

/* Each harness defines this: true if the parser accepts the input. */
bool harness_parse(const struct input *input, struct message *error);

/* Calls it, and insists that a refusal gives a cause. */
bool harness_run(const uint8_t *data, size_t size, size_t variant, struct message *error);

/* Aborts, whatever NDEBUG says. */
#define INSIST(condition) harness_insist(condition, #condition)
void harness_insist(bool holds, const char *condition);

const struct mfmasim_isa *harness_isa(const struct input *input);

/* For a row_sink: every pattern must fit its format. */
bool harness_take_row(void *context, const struct row *row, struct message *error);

/* A reader of one kind of file, as in files/tensor/file.h. */
typedef bool tensor_reader(struct tensor *tensor, const char *path,
                           const struct tensor_hints *hints, struct message *error);

/* Reads a tensor, and then converts each of its elements. */
bool harness_tensor(tensor_reader *reader, const struct input *input, struct message *error);

#endif
