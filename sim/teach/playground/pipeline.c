#include "teach/playground/pipeline.h"

#include <inttypes.h>
#include <limits.h>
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

static void write_field(FILE *out, const struct format *format, const struct field *field,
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
        write_pattern(out, format, *slot);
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
    const unsigned place = pipeline_place(pipeline, number);
    const struct row_tag *tag = &pipeline->tag[place];
    const struct format format =
        number < pipeline->latency - PROMOTION_STAGES ? unit_inner(unit).out : unit->out;
    uint64_t slots[MAX_SLOTS];
    struct layout layout;

    dot_promoted_layout(unit, &pipeline->ring[place], &tag->promotion, &layout);
    pipeline_checkpoints(pipeline, number, slots);

    const struct stage *stage = &layout.stage[number];

    for (int i = 0; i < stage->fields; i++) {
        const struct field *field = &layout.field[stage->field + i];

        if (!is_padding(unit, field, used))
            write_field(out, &format, field, &slots[field->slot]);
        if (field->kind == FIELD_SPECIAL && slots[field->slot])
            break; /* the other fields mean nothing */
    }
    if (number == layout.stages - 1) {
        fprintf(out, "{\"name\":\"%s\",", pipeline->has_inner && !tag->last ? "c" : "d_o");
        write_pattern(out, &unit->out, pipeline_result(pipeline, number));
        fputc('}', out);
    }
}

/* Whether the one block in the pipeline is in the last stage that it will reach. */
static bool is_leaving(const struct mfmasim_pipeline *pipeline)
{
    const int stage = __builtin_ctz(pipeline->valid);
    const bool stays_inner =
        pipeline->has_inner && !pipeline->tag[pipeline_place(pipeline, stage)].ends_run;

    return stage == pipeline->latency - 1 - (stays_inner ? PROMOTION_STAGES : 0);
}

struct progress {
    long clocks;
    size_t entered; /* blocks */
};

/* Each block enters on the edge at which the one before it leaves. Stops early at the result. */
static struct progress run_clocks(struct mfmasim_pipeline *pipeline,
                                  const struct mfmasim_unit *unit, const struct dot *dot,
                                  long clocks)
{
    struct progress done = {0};
    struct chain chain; /* gives each block its c and its random bits */

    pipeline_init(pipeline, unit);
    for (chain_start(&chain, unit, dot); done.clocks < clocks; done.clocks++) {
        mfmasim_pins pins = {.rst_ni = true, .ready_i = true};
        struct block offer = {0};

        pins.valid_i = !pipeline->valid || is_leaving(pipeline);
        if (pins.valid_i) {
            if (!chain_next(&chain))
                break;
            offer = chain.block;
            offer.c = pipeline->has_inner ? dot->c : offer.c;
            offer.held = NULL;
            pipeline->last_i = chain.end == ordered_length(unit, dot->k);
            done.entered++;
        }
        pipeline_settle(pipeline, &pins);
        pipeline_clock(pipeline, &pins, &offer);
    }
    return done;
}

void web_pipeline(FILE *out, const struct mfmasim_unit *unit, const struct dot *dot, long clock)
{
    const size_t block = (size_t)unit->block;
    struct mfmasim_pipeline pipeline;
    struct layout layout;

    dot_layout(unit, NULL, &layout);

    const struct progress whole = run_clocks(&pipeline, unit, dot, LONG_MAX);
    const size_t entered = run_clocks(&pipeline, unit, dot, clock).entered;
    const int stage = pipeline.valid ? __builtin_ctz(pipeline.valid) : -1;

    fprintf(out, "\"clocks\":%ld,\"blocks\":%zu,\"block\":%zu,\"stage\":%d,\"stages\":[",
            whole.clocks, whole.entered, entered, stage);
    for (int i = 0; i < layout.stages; i++)
        fprintf(out, "\"%s\",", layout.stage[i].name);
    fputs("],\"register\":[", out);
    if (stage >= 0)
        write_register(out, &pipeline, stage, ordered_length(unit, dot->k) - (entered - 1) * block);
    fputc(']', out);
}
