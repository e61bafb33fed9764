#include "cosim/mismatch.h"

#include <inttypes.h>
#include <string.h>

#include "arith/dot.h"
#include "base/number.h"

enum { TEXT_SIZE = sizeof((struct mismatch *)NULL)->model };

static void locate(struct mismatch *mismatch, const char *stage, const char *signal, int index)
{
    mismatch->found = true;
    snprintf(mismatch->stage, sizeof mismatch->stage, "%s", stage);
    if (index == SCALAR)
        snprintf(mismatch->signal, sizeof mismatch->signal, "%s", signal);
    else
        snprintf(mismatch->signal, sizeof mismatch->signal, "%s[%d]", signal, index);
}

static void describe_pattern(char *text, const struct format *format, uint64_t bits)
{
    snprintf(text, TEXT_SIZE, "%.16s = %s", bits_text(format, bits).text,
             value_text(format, bits).text);
}

/* "-0x18 * 2^-4 = -1.5", for a two's complement number of any length. */
static void describe_number(char *text, const struct field *field, const uint64_t *slot)
{
    const struct wide number = wide_of_words(slot, field->slots, field->lsb);
    const struct wide magnitude = wide_magnitude(&number);
    int top = magnitude.top;

    while (top > 0 && !magnitude.word[top])
        top--;

    char *end = text + sprintf(text, "%s0x%" PRIx64, wide_is_negative(&number) ? "-" : "",
                               magnitude.word[top]);

    while (top-- > 0)
        end += sprintf(end, "%016" PRIx64, magnitude.word[top]);
    if (field->lsb > NO_EXP / 2) /* a sum of no terms has no scale */
        sprintf(end, " * 2^%d = %.17Lg", field->lsb, wide_value(&number));
}

static void describe(char *text, const struct mfmasim_unit *unit, const struct field *field,
                     const uint64_t *slots)
{
    static const char *const specials[] = {"finite", "+inf", "-inf", "nan"};
    const uint64_t *slot = &slots[field->slot];

    if (field->kind == FIELD_NUMBER)
        describe_number(text, field, slot);
    else if (field->kind == FIELD_PATTERN)
        describe_pattern(text, &unit->out, *slot);
    else if (field->kind == FIELD_SPECIAL && *slot <= NOT_A_NUMBER)
        snprintf(text, TEXT_SIZE, "%s", specials[*slot]);
    else
        snprintf(text, TEXT_SIZE, "%" PRId64, (int64_t)*slot);
}

void mismatch_of_bit(struct mismatch *mismatch, const char *stage, const char *signal, bool model,
                     bool rtl)
{
    locate(mismatch, stage, signal, SCALAR);
    snprintf(mismatch->model, TEXT_SIZE, "%d", model);
    snprintf(mismatch->rtl, TEXT_SIZE, "%d", rtl);
}

void mismatch_of_result(struct mismatch *mismatch, const struct mfmasim_unit *unit,
                        const char *stage, uint64_t model, uint64_t rtl)
{
    locate(mismatch, stage, "d_o", SCALAR);
    describe_pattern(mismatch->model, &unit->out, model);
    describe_pattern(mismatch->rtl, &unit->out, rtl);
}

void mismatch_of_stage(struct mismatch *mismatch, const struct mfmasim_pipeline *pipeline,
                       int stage, const uint64_t *model, const uint64_t *rtl)
{
    const unsigned place = pipeline_place(pipeline, stage);
    const struct mfmasim_unit inner = unit_inner(&pipeline->unit);
    const struct mfmasim_unit *unit =
        stage < pipeline->latency - PROMOTION_STAGES ? &inner : &pipeline->unit;
    struct layout layout;

    dot_promoted_layout(&pipeline->unit, &pipeline->ring[place], &pipeline->tag[place].promotion,
                        &layout);

    const struct field *field = &layout.field[layout.stage[stage].field];

    while (memcmp(&model[field->slot], &rtl[field->slot], (size_t)field->slots * sizeof *rtl) == 0)
        field++;
    locate(mismatch, layout.stage[stage].name, field->name, field->index);
    describe(mismatch->model, unit, field, model);
    describe(mismatch->rtl, unit, field, rtl);
}

struct row mismatch_row(const struct mismatch *mismatch, const struct batch *batch,
                        struct spare_block *spare)
{
    const struct dot whole = batch_dot(batch, mismatch->block.job);
    const size_t size = (size_t)batch->unit.block;

    if (!unit_fits_mfma_dot(&batch->unit) || batch->unit.order != ORDER_RISING) {
        const size_t end = ordered_length(&batch->unit, mismatch->block.done + size);
        const struct dot start = {whole.a, whole.b, min_size(whole.k, end), whole.c,
                                  .scales = whole.scales};

        return (struct row){&batch->unit, start, .d.bits = dot_row(&batch->unit, &start)};
    }

    const struct block block =
        block_at(&whole, size, mismatch->block.done, mismatch->block.c, spare);

    return (struct row){&batch->unit, block_as_dot(block, size), .d.bits = mismatch->model_result};
}
