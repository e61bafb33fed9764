#include "teach/playground/pipeline.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "teach/playground/writer.h"
#include "timing/pipeline.h"

/* A two's complement number of any length: its magnitude in binary, its scale and its value. */
static void write_number(FILE *out, const struct field *field, const uint64_t *slot)
{
    const struct wide number = wide_of_words(slot, field->slots, 0),
                      magnitude = wide_magnitude(&number);

    fprintf(out, "\"value\":\"%.17Lg\",\"bits\":\"%s", ldexpl(wide_value(&number), field->lsb),
            wide_is_negative(&number) ? "-" : "");
    for (int bit = max_int(wide_lead(&magnitude), 0); bit >= 0; bit--)
        fputc(wide_bits(&magnitude, bit) & 1 ? '1' : '0', out);
    if (field->lsb > NO_EXP / 2) /* a sum of no terms has no scale */
        fprintf(out, " × 2^%d", field->lsb);
    fputc('"', out);
}

static void write_pattern(FILE *out, const struct format *format, uint64_t bits)
{
    web_string(out, "value", value_text(format, bits).text);
    web_string(out, "bits", bits_text(format, bits).text);
}

static void write_field(FILE *out, const struct mfmasim_unit *unit, const struct field *field,
                        const uint64_t *slot)
{
    static const char *const specials[] = {"finite", "+inf", "-inf", "nan"};

    fprintf(out, "{\"name\":\"%s", field->name);
    if (field->index != SCALAR)
        fprintf(out, "[%d]", field->index);
    fputs("\",", out);
    if (field->kind == FIELD_NUMBER)
        write_number(out, field, slot);
    else if (field->kind == FIELD_PATTERN)
        write_pattern(out, &unit->out, *slot);
    else if (field->kind == FIELD_SPECIAL)
        web_string(out, "value", specials[*slot]);
    else if ((int64_t)*slot == NO_EXP)
        web_string(out, "value", "none");
    else
        fprintf(out, "\"value\":\"%" PRId64 "\"", (int64_t)*slot);
    fputs("},", out);
}

/* Whether the field belongs to one of the +0 products that fill up a block after `used`. */
static bool is_padding(const struct mfmasim_unit *unit, const struct field *field, size_t used)
{
    return (strncmp(field->name, "product", strlen("product")) == 0 ||
            strcmp(field->name, "term") == 0) &&
           (size_t)field->index >= used && field->index != SCALAR && field->index < unit->block;
}

static void write_register(FILE *out, const struct mfmasim_pipeline *pipeline, int number,
                           size_t used)
{
    const struct mfmasim_unit *unit = &pipeline->unit;
    const struct record *record = &pipeline->ring[pipeline_place(pipeline, number)];
    uint64_t slots[MAX_SLOTS];
    struct layout layout;

    dot_layout(unit, record, &layout);
    dot_checkpoints(unit, record, slots);

    const struct stage *stage = &layout.stage[number];

    for (int i = 0; i < stage->fields; i++) {
        const struct field *field = &layout.field[stage->field + i];

        if (!is_padding(unit, field, used))
            write_field(out, unit, field, &slots[field->slot]);
        if (field->kind == FIELD_SPECIAL && slots[field->slot])
            break; /* the other fields mean nothing */
    }
    if (number == layout.stages - 1) {
        fputs("{\"name\":\"d_o\",", out);
        write_pattern(out, &unit->out, record->result);
        fputc('}', out);
    }
}

/* Each block enters on the edge at which the one before it leaves, with that result as its c.
 * Returns how many have entered. */
static size_t run_clocks(struct mfmasim_pipeline *pipeline, const struct dot *dot, long clocks)
{
    const struct mfmasim_unit *unit = &pipeline->unit;
    struct spare_block spare;
    struct block offer = {0};
    size_t entered = 0;

    for (long clock = 0; clock < clocks; clock++) {
        const size_t done = entered * (size_t)unit->block;
        mfmasim_pins pins = {.rst_ni = true, .ready_i = true};

        pipeline_settle(pipeline, &pins);
        if (pins.valid_o && done >= dot->k)
            break;
        pins.valid_i = entered == 0 || pins.valid_o;
        if (pins.valid_i)
            offer = block_at(dot, (size_t)unit->block, done, entered++ ? pins.d_o : dot->c, &spare);
        pipeline_clock(pipeline, &pins, &offer);
    }
    return entered;
}

void web_pipeline(FILE *out, const struct mfmasim_unit *unit, const struct dot *dot, long clock)
{
    const size_t block = (size_t)unit->block, blocks = (dot->k + block - 1) / block;
    struct mfmasim_pipeline pipeline;
    struct layout layout;

    pipeline_init(&pipeline, unit);
    dot_layout(unit, NULL, &layout);

    const size_t entered = run_clocks(&pipeline, dot, clock);
    const int stage = pipeline.valid ? __builtin_ctz(pipeline.valid) : -1;

    fprintf(out, "\"clocks\":%zu,\"blocks\":%zu,\"block\":%zu,\"stage\":%d,\"stages\":[",
            blocks * (size_t)pipeline.latency, blocks, entered, stage);
    for (int i = 0; i < layout.stages; i++)
        fprintf(out, "\"%s\",", layout.stage[i].name);
    fputs("],\"register\":[", out);
    if (stage >= 0)
        write_register(out, &pipeline, stage, dot->k - (entered - 1) * block);
    fputc(']', out);
}
