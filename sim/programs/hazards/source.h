/* The instructions and labels of a compiler's assembly file, or of llvm-objdump's listing. */
#ifndef HAZARDS_SOURCE_H
#define HAZARDS_SOURCE_H

#include <stdint.h>

#include "tables/message.h"

/* An instruction, or data in the midst of code. */
struct source_line {
    uint64_t number;
    char *text; /* without label or comment */

    /* Of a listing, which shows where each instruction lies and how it is encoded. */
    bool listed;
    uint32_t first_word;
    uint64_t address;
};

struct source_label {
    uint64_t number;
    char *name;
    size_t before; /* the index of the line that it marks */
};

struct source {
    const char *name; /* for messages */
    char target[32];  /* such as gfx942; empty if the file names none */
    uint64_t target_line;

    struct source_line *line;
    struct source_label *label;
    size_t lines, labels, line_capacity, label_capacity;
};

/* "-" is standard input. The caller frees the source even after a failure. */
bool source_read(struct source *source, const char *path, struct message *error);

void source_free(struct source *source);

/* Puts the file and a line in front of the message; returns false. */
bool source_blame(const struct source *source, uint64_t number, struct message *error);

/* The characters at the start of `text` that a symbol or a mnemonic may have. */
size_t symbol_length(const char *text);

#endif
