#include "files/memh.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"

bool memh_open(struct memh *memh, const char *folder, struct message *error)
{
    bool ok = make_folders(folder, error);

    *memh = (struct memh){0};
    for (int i = 0; ok && i < MEMH_FILES; i++) {
        char *path = text_of("%s/%c.memh", folder, 'a' + i);

        ok = output_open(&memh->output[i], path, error);
        free(path);
    }
    return ok;
}

/* Element 0 is at the low end, and elements need not fill whole digits. */
static void write_word(FILE *file, const struct format *format, const uint64_t *elements, int count)
{
    const int width = format_width(format), bits = width * count;
    unsigned digit = 0;

    for (int bit = bits - 1; bit >= 0; bit--) {
        digit = digit << 1 | (elements[bit / width] >> bit % width & 1);
        if (bit % 4 == 0) {
            putc_unlocked("0123456789abcdef"[digit], file);
            digit = 0;
        }
    }
    putc_unlocked('\n', file);
}

void memh_write(struct memh *memh, const struct row *row)
{
    const struct mfmasim_unit *unit = row->unit;
    struct chain chain;

    for (chain_start(&chain, unit, &row->in); chain_next(&chain);) {
        write_word(memh->output[0].file, &unit->a, chain.block.a, unit->block);
        write_word(memh->output[1].file, &unit->b, chain.block.b, unit->block);
        write_word(memh->output[2].file, &unit->out, &chain.block.c, 1);
        write_word(memh->output[3].file, &unit->out, &chain.record.result, 1);
    }
}

bool memh_commit(struct memh *memh, struct message *error)
{
    return output_commit_all(memh->output, MEMH_FILES, error);
}

void memh_discard(struct memh *memh)
{
    for (int i = 0; i < MEMH_FILES; i++)
        output_discard(&memh->output[i]);
}
