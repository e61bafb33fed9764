/* The instructions of an AMD GPU kernel, for `run` and `hazards` alike: from a source file, from
 * llvm-objdump's listing, or from a code object. We read plain files ourselves. LLVM assembles
 * whatever has symbols, macros or data among its code, and we read its disassembly. */
#ifndef ASSEMBLY_ASSEMBLY_H
#define ASSEMBLY_ASSEMBLY_H

#include "base/process.h"
#include "tables/isa.h"

#define NOWHERE SIZE_MAX

struct position {
    const char *file;
    uint64_t line;      /* 0 for the s_endpgm that a program may leave out */
    uint64_t main_line; /* in the program's own file: the same, or that of an .include */
};

/* "line 3", or "line 3 of x.s" if that is not the file of the message, which is about `from`. */
struct message position_text(const struct position *at, const struct position *from);

/* Puts the file and line in front of the message; returns false. */
bool position_blame(const struct position *at, struct message *error);

/* An instruction, or a word among them that is none. */
struct assembly_line {
    struct position at;
    char *text;    /* without label or comment */
    char *typed;   /* what the source has in its place, if that is one instruction; or NULL */
    size_t target; /* the line that a branch goes to, after assembly_link; or NOWHERE */

    /* Of a disassembly, which shows where each instruction lies and how it is encoded. */
    bool listed;
    uint32_t first_word;
    uint64_t address;
};

struct label {
    struct position at;
    char *name;
    size_t before; /* the index of the line that it marks */
};

/* Start from all zeros, and free it even after a failure. */
struct assembly {
    struct strings files; /* the names that positions point to, the file's own first */
    bool is_object;       /* and so its lines' numbers mean nothing to the user */

    struct assembly_line *line;
    struct label *label;
    size_t lines, labels, line_capacity, label_capacity;
};

struct assembly_request {
    const char *path; /* "-" is standard input */

    /* To run a program, `isa` is given. Its first s_endpgm ends a plain file if `is_straight`. */
    const struct mfmasim_isa *isa;
    bool is_straight;

    /* To check one, `found` gets the architecture that the file or `arch` names, or both. LLVM
     * then sees plain files too, if it is installed. */
    struct mfmasim_isa *found;
    const char *arch;

    char *const *folders, *const *symbols; /* for .include, and NAME=VALUE; both may be NULL */
};

bool assembly_read(struct assembly *assembly, const struct assembly_request *request,
                   struct message *error);

/* Gives each branch its target. Fails if a label is defined twice. */
bool assembly_link(struct assembly *assembly, struct message *error);

/* Frees the lines and labels, and keeps the names of the files. */
void assembly_empty(struct assembly *assembly);
void assembly_free(struct assembly *assembly);

/* The characters at the start of `text` that a symbol or a mnemonic may have. */
size_t symbol_length(const char *text);

/* What follows the mnemonic. */
const char *operands_of(const char *text);

bool is_branch(const char *text);

#endif
