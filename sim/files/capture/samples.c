#include "files/capture/samples.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    OPERANDS = 1U << ROLE_A | 1U << ROLE_B | 1U << ROLE_C | 1U << ROLE_SCALE_A | 1U << ROLE_SCALE_B
};

bool samples_connect(struct samples *samples, struct terminals columns, struct message *error)
{
    struct wiring *wiring = &samples->wiring;

    wiring->terminals = columns;
    if (!wiring_connect(wiring, error))
        return false;
    for (enum role role = ROLE_IN_VALID; role < ROLES; role++) {
        if (wiring->signal[role].count > 1)
            return fail(error, "%s is '%s', but a capture is followed by one bit for each role",
                        roles[role].name, wiring->signal[role].source);
    }
    return !wiring_has(wiring, ROLE_OUT_READY) || samples_have_handshake(samples) ||
           fail(error, "stalls by out_ready can be followed only with in_valid and out_valid; "
                       "--map both, or leave it out with --map out_ready=");
}

static bool read_role(const struct wiring *wiring, enum role role, char *const *cells,
                      const enum radix *radixes, struct reading *reading, struct message *error)
{
    const struct signal *signal = &wiring->signal[role];
    const int width = role_element_bits(&wiring->shape, role);
    uint64_t *elements = role <= ROLE_B ? reading->factors[role] : &reading->level[role];

    for (size_t i = 0; i < signal->count; i++) {
        const struct piece *piece = &signal->piece[i];
        const char *heading = wiring->terminals.item[piece->terminal].name;
        struct probe_value value;

        if (radixes[piece->terminal] == RADIXES)
            return fail(error,
                        "%s is not in HEX, BINARY, OCTAL, UNSIGNED or SIGNED; export it again",
                        heading);
        if (!probe_value_parse(cells[piece->terminal], radixes[piece->terminal],
                               piece->terminal_width, &value, error))
            return fail_at(error, "%s: ", heading);
        reading->unknown |= (unsigned)value.unknown << role;
        for (int bit = 0, to = piece->to; bit < piece->width; bit++, to++)
            elements[to / width] |=
                (uint64_t)(probe_value_bit(&value, piece->from + bit) != piece->inverted)
                << to % width;
    }
    return true;
}

/* Adds the block to its row, or starts a row with it. */
static void take_block(struct samples *samples, const struct reading *now, struct sample *sample)
{
    const struct mfmasim_unit *unit = samples->wiring.shape.unit;
    const size_t block = (size_t)unit->block;
    struct chain *chain = &samples->chain;

    for (int i = 0; i < 2; i++) {
        samples->factors[i] = reserve(samples->factors[i], &samples->factor_capacity[i],
                                      samples->factor_count + block, sizeof(uint64_t));
        memcpy(samples->factors[i] + samples->factor_count, now->factors[i],
               block * sizeof(uint64_t));
    }
    for (int i = 0; i < 2 && unit_is_scaled(unit); i++) {
        const size_t taken = samples->factor_count / block;

        samples->scales[i] = reserve(samples->scales[i], &samples->scale_capacity[i], taken + 1, 1);
        samples->scales[i][taken] = (uint8_t)now->level[ROLE_SCALE_A + i];
    }
    samples->factor_count += block;
    if (!samples->row_is_open) {
        chain_start(chain, unit, &(struct dot){.c = now->level[ROLE_C]});
        samples->row_unknown = now->unknown & OPERANDS;
    }
    samples->row_is_open = true;
    samples->row_unknown |= now->unknown & OPERANDS & ~(1U << ROLE_C);

    sample->k = chain->dot.k + block;
    sample->first = samples->factor_count - sample->k;
    sample->c = chain->dot.c;
    chain->dot = sample_row(samples, sample);
    chain_next(chain);
    sample->expected = chain->result;
    sample->events = chain->events;
    sample->is_whole = samples->row_is_whole;
    sample->unknown = (now->unknown & ~(unsigned)OPERANDS) | samples->row_unknown;
}

static void end_row(struct samples *samples, bool next_is_whole)
{
    samples->row_is_open = false;
    samples->row_is_whole = next_is_whole;
}

static void follow_rows(struct samples *samples, const struct reading *now, struct sample *sample)
{
    const struct wiring *wiring = &samples->wiring;
    const uint64_t *level = now->level;
    const bool enters = level[ROLE_IN_VALID] && level[ROLE_IN_READY] && !level[ROLE_CLEAR];

    if (sample->opens_window)
        end_row(samples, sample->follows_reset);
    if (!wiring_keeps_sum(wiring) || level[ROLE_CLEAR] || (enters && level[ROLE_FIRST]))
        end_row(samples, true);
    if (enters)
        take_block(samples, now, sample);
    sample->takes = enters && (level[ROLE_LAST] || !wiring_has(wiring, ROLE_LAST));
    if (enters && level[ROLE_LAST])
        end_row(samples, true);
}

/* An analyser fills its unused samples with x, and a simulation starts with x. */
static bool is_blank(const struct samples *samples, const struct reading *now)
{
    const bool has_valid = wiring_has(&samples->wiring, ROLE_IN_VALID);
    const bool lacks_control = now->unknown >> ROLE_IN_VALID;
    const bool lacks_operands = (now->unknown & 1U << ROLE_A) && (now->unknown & 1U << ROLE_B);

    if (!samples->count)
        return lacks_control || (!has_valid && lacks_operands);
    return lacks_operands && (now->unknown & 1U << ROLE_D) && (lacks_control || !has_valid);
}

static bool take_clock(struct samples *samples, const struct reading *now, struct message *error)
{
    const uint64_t *level = now->level;
    const bool in_reset = !(now->unknown & (1U << ROLE_RST | 1U << ROLE_RST_N)) &&
                          (level[ROLE_RST] || !level[ROLE_RST_N]);

    if (in_reset || is_blank(samples, now)) {
        samples->follows = false;
        samples->was_in_reset = in_reset;
        return true;
    }
    for (enum role role = ROLE_IN_VALID; role < ROLES; role++) {
        if (now->unknown >> role & 1)
            return fail(error, "%s is x or z outside a reset", roles[role].name);
    }
    if (samples->count == MOST_SAMPLES)
        return fail(error, "there are more than %d samples; split the file", MOST_SAMPLES);

    struct sample sample = {.position = now->position,
                            .d = level[ROLE_D],
                            .unknown = now->unknown,
                            .opens_window = !samples->follows,
                            .follows_reset = samples->was_in_reset,
                            .gives = level[ROLE_OUT_VALID] && level[ROLE_OUT_READY],
                            .stalled = !level[ROLE_OUT_READY] &&
                                       (level[ROLE_OUT_VALID] || !level[ROLE_IN_READY]),
                            .quiet = !level[ROLE_OUT_VALID]};

    follow_rows(samples, now, &sample);
    samples->sample =
        reserve(samples->sample, &samples->capacity, samples->count + 1, sizeof sample);
    samples->sample[samples->count++] = sample;
    samples->follows = true;
    samples->was_in_reset = false;
    return true;
}

bool samples_add(struct samples *samples, char *const *cells, const enum radix *radixes,
                 uint64_t position, struct message *error)
{
    const struct wiring *wiring = &samples->wiring;
    struct reading now = {.position = position};

    for (enum role role = 0; role < ROLES; role++) {
        const bool is_high =
            (role >= ROLE_IN_VALID && role <= ROLE_OUT_READY) || role == ROLE_RST_N;

        now.level[role] = is_high && !wiring_has(wiring, role);
        if (!read_role(wiring, role, cells, radixes, &now, error))
            return false;
    }
    if (!wiring_has(wiring, ROLE_CLK))
        return take_clock(samples, &now, error);

    const bool clock_is_known = !(now.unknown >> ROLE_CLK & 1);
    struct reading before = samples->last;
    const bool rises = samples->clock_was_low && clock_is_known && now.level[ROLE_CLK];

    before.position = position;
    samples->last = now;
    samples->clock_was_low = clock_is_known && !now.level[ROLE_CLK];
    return !rises || take_clock(samples, &before, error);
}

void samples_free(struct samples *samples)
{
    wiring_free(&samples->wiring);
    free(samples->sample);
    free(samples->factors[0]);
    free(samples->factors[1]);
    free(samples->scales[0]);
    free(samples->scales[1]);
}
