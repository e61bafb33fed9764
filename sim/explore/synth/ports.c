#include "explore/synth/ports.h"

#include <string.h>

#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"

enum port {
    PORT_A,
    PORT_B,
    PORT_C,
    PORT_LAST,
    PORT_RANDOM,
    PORT_ROW,
    PORT_SCALE_A,
    PORT_SCALE_B,
    PORTS
};

static const char *const port_names[PORTS] = {"a_i",      "b_i",   "c_i",       "last_i",
                                              "random_i", "row_i", "scale_a_i", "scale_b_i"};

/* A port holds `count` numbers of `bits` bits, with the first at the low end. */
struct shape {
    int count, bits;
};

/* Returns how many of the ports the unit has. */
static int shapes_of(const struct mfmasim_unit *unit, struct shape shape[PORTS])
{
    int row_bits = 1;

    while (1 << row_bits < rtl_rows(unit))
        row_bits++;
    shape[PORT_A] = (struct shape){unit->block, format_width(&unit->a)};
    shape[PORT_B] = (struct shape){unit->block, format_width(&unit->b)};
    shape[PORT_C] = (struct shape){1, format_width(&unit->out)};
    shape[PORT_LAST] = (struct shape){1, 1};
    shape[PORT_RANDOM] = (struct shape){1, 2 * unit->random_bits};
    shape[PORT_ROW] = (struct shape){1, row_bits};
    shape[PORT_SCALE_A] = shape[PORT_SCALE_B] = (struct shape){1, 8};
    return strcmp(rtl_top(unit), "mfma_dot") == 0 ? PORT_LAST : PORTS;
}

char *ports_header(const struct mfmasim_unit *unit, int stages)
{
    struct shape shape[PORTS];
    const int ports = shapes_of(unit, shape);
    struct text_stream text;
    FILE *file = text_begin(&text);
    int width = 0;

    fputs("`define MFMA_DECLARE(kind)", file);
    for (int i = 0; i < ports; i++) {
        fprintf(file, " kind [%d:0] %s;", shape[i].count * shape[i].bits - 1, port_names[i]);
        width += shape[i].count * shape[i].bits;
    }
    fputs("\n`define MFMA_OPERANDS", file);
    for (int i = 0; i < ports; i++)
        fprintf(file, "%s %s", i ? "," : "", port_names[i]);
    fputs("\n`define MFMA_CONNECT", file);
    for (int i = 0; i < ports; i++)
        fprintf(file, "%s .%s", i ? "," : "", port_names[i]);
    fprintf(file, "\n`define MFMA_IN_WIDTH %d\n`define MFMA_OUT_WIDTH %d\n`define MFMA_STAGES %d\n",
            width, shape[PORT_C].bits, stages);
    return text_end(&text);
}

void ports_write(FILE *file, const struct mfmasim_unit *unit, const struct transfer *transfer)
{
    const struct block *block = &transfer->block;
    const uint64_t last = transfer->last, row = (uint64_t)transfer->row;
    const uint64_t scale_a = scale_at(block->scales.a, 0), scale_b = scale_at(block->scales.b, 0);
    const uint64_t *const value[PORTS] = {block->a,       block->b, &block->c, &last,
                                          &block->random, &row,     &scale_a,  &scale_b};
    struct shape shape[PORTS];
    const int ports = shapes_of(unit, shape);

    for (int i = 0; i < ports; i++) {
        for (int bit = shape[i].count * shape[i].bits - 1; bit >= 0; bit--)
            fputc(value[i][bit / shape[i].bits] >> bit % shape[i].bits & 1 ? '1' : '0', file);
    }
}
