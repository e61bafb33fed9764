#include "files/memh.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"

const char *const memh_names[MEMH_FILES] = {"a.memh",       "b.memh",      "c.memh",
                                            "d.memh",       "last.memh",   "random.memh",
                                            "scale_a.memh", "scale_b.memh"};

bool memh_open(struct memh *memh, const struct mfmasim_unit *unit, const char *folder,
               struct message *error)
{
    bool ok = make_folders(folder, error);

    *memh = (struct memh){0};
    for (int i = 0; ok && i < memh_count(unit); i++) {
        char *path = text_of("%s/%s", folder, memh_names[i]);

        ok = output_open(&memh->output[i], path, error);
        free(path);
    }
    return ok;
}

/* Element 0 is at the low end, and elements need not fill whole digits. */
static void write_word(FILE *file, int width, const uint64_t *elements, int count)
{
    const int bits = width * count;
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
        const uint64_t last = !unit_has_inner(unit) || chain.end == ordered_length(unit, row->in.k),
                       d = last ? chain.result : 0;

        write_word(memh->output[0].file, format_width(&unit->a), chain.block.a, unit->block);
        write_word(memh->output[1].file, format_width(&unit->b), chain.block.b, unit->block);
        write_word(memh->output[2].file, format_width(&unit->out),
                   unit_has_inner(unit) ? &row->in.c : &chain.block.c, 1);
        write_word(memh->output[3].file, format_width(&unit->out), &d, 1);
        if (memh_count(unit) > MEMH_DOT_FILES) {
            write_word(memh->output[4].file, 1, &last, 1);
            write_word(memh->output[5].file, 2 * unit->random_bits, &chain.block.random, 1);
        }
        if (unit_is_scaled(unit)) {
            fprintf(memh->output[6].file, "%02x\n", scale_at(chain.block.scales.a, 0));
            fprintf(memh->output[7].file, "%02x\n", scale_at(chain.block.scales.b, 0));
        }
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
