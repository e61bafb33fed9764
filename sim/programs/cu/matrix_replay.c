#include "programs/cu/matrix_replay.h"

#include <inttypes.h>

#include "base/memory.h"
#include "isa/tokens.h"

static void copy_operand(struct rig *rig, const mfmasim_registers *registers, struct range range)
{
    for (int reg = range.first; reg < range.first + range.count; reg++)
        rig_write(rig, reg, registers->word[reg]);
}

bool replay_result(struct matrix_replay *replay, const struct cu_event *event,
                   struct message *mismatch)
{
    const struct cu_instruction *in = &event->statement->in;
    const uint32_t *expected = event->result;
    struct rig *rig = replay->rig;

    copy_operand(rig, event->registers, in->op.a);
    copy_operand(rig, event->registers, in->op.b);
    copy_operand(rig, event->registers, in->op.c);
    copy_operand(rig, event->registers, in->op.index);
    for (int side = 0; side < 2; side++)
        copy_operand(rig, event->registers, in->op.scale[side].range);
    if (!rig_issue_code(rig, in->code, replay->mode, mismatch) || !rig_drain(rig, mismatch))
        return fail_at(mismatch, "in the replay, ");
    for (int reg = in->op.d.first; reg < in->op.d.first + in->op.d.count; reg++) {
        uint32_t lanes[LANES];

        rig_read(rig, reg, lanes);
        for (int lane = 0; lane < LANES; lane++, expected++) {
            if (lanes[lane] != *expected)
                return fail(mismatch,
                            "mismatch in %s, lane %d: the wave has %08" PRIx32
                            ", RTL has %08" PRIx32,
                            range_text((struct range){reg, 1}).text, lane, *expected, lanes[lane]);
        }
    }
    replay->issued =
        reserve(replay->issued, &replay->capacity, replay->count + 1, sizeof *replay->issued);
    replay->issued[replay->count++] =
        (struct replayed){event->statement, event->clock, event->wave};
    return true;
}

/* The RTL has one wave's registers, so it would see a dependence on another wave's result. */
static bool aliases(const struct replayed *earlier, const struct replayed *later)
{
    if (!earlier || earlier->wave == later->wave)
        return false;

    const struct range d = earlier->statement->in.op.d;
    const struct operation *op = &later->statement->in.op;

    return ranges_overlap(d, op->a) || ranges_overlap(d, op->b) || ranges_overlap(d, op->c);
}

/* Issues `next`, which the schedule has `gap` clocks after the last. An idle core skips ahead. */
static bool replay_one(struct matrix_replay *replay, const struct replayed *next, uint64_t gap,
                       bool may_wait, struct message *mismatch)
{
    struct rig *rig = replay->rig;
    const struct encoding code = next->statement->in.code;
    mfmasim_core_pins pins = {.word_i = code.word};

    if (code.prefix && !rig_issue(rig, code.prefix, 0, mismatch))
        return false;
    for (uint64_t clock = code.prefix ? 2 : 1; clock < gap && !pins.idle_o; clock++) {
        if (!rig_step(rig, &pins, mismatch))
            return false;
    }

    const uint64_t due = rig->clock;

    if (!rig_issue(rig, pins.word_i, replay->mode, mismatch))
        return false;

    const uint64_t late = rig->clock - 1 - due;

    replay->timed += !late;
    return !late || may_wait ||
           fail(mismatch, "mismatch in timing: the RTL issues it %" PRIu64 " clocks later", late);
}

bool replay_timing(struct matrix_replay *replay, int simd, struct message *mismatch)
{
    const struct replayed *last = NULL, *before_last = NULL;

    for (size_t i = 0; i < replay->count; i++) {
        const struct replayed *next = &replay->issued[i];

        if (next->wave % SIMDS != simd)
            continue;
        if (!replay_one(replay, next, last ? next->clock - last->clock : 0,
                        aliases(last, next) || aliases(before_last, next), mismatch)) {
            fail_at(mismatch, "wave %d, clock %" PRIu64 ": in the replay, ", next->wave,
                    next->clock);
            return wave_statement_blame(next->statement, mismatch);
        }
        before_last = last;
        last = next;
    }
    return rig_drain(replay->rig, mismatch);
}
