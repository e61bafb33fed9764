#include "cosim/stimulus/cases.h"

#include <string.h>

#include "arith/dot.h"
#include "cosim/stimulus/scaling.h"

/* The exponents that matter to an inner accumulator. */
static struct bit_span inner_range(const struct mfmasim_unit *unit)
{
    if (unit->family == FAMILY_FIXED)
        return unit_register(unit);

    const struct format acc = unit_inner(unit).out;

    return (struct bit_span){format_max_exp(&acc), format_min_exp(&acc)};
}

static int pick_centre(struct scene *scene)
{
    int low = max_int(scene->mould_a.min_exp + scene->mould_b.min_exp, scene->mould_c.min_exp);
    int high = min_int(scene->mould_a.max_exp + scene->mould_b.max_exp, scene->mould_c.max_exp);

    if (scene->lift && low > high) /* the scales put every product outside `out` */
        return random_between(&scene->random, scene->mould_a.min_exp + scene->mould_b.min_exp,
                              scene->mould_a.max_exp + scene->mould_b.max_exp);
    if (unit_has_inner(scene->unit)) {
        const struct bit_span range = inner_range(scene->unit);

        low = max_int(low, min_int(range.lsb, high));
        high = min_int(high, range.msb);
    }
    return random_between(&scene->random, low, max_int(low, high));
}

static bool has_special_factor(const struct scene *scene)
{
    for (int i = 0; i < scene->unit->block; i++) {
        if (special_of(&scene->unit->a, scene->a[i]) || special_of(&scene->unit->b, scene->b[i]))
            return true;
    }
    return false;
}

/* A c that all but cancels the row's sum. */
static uint64_t cancelling_c(struct scene *scene, struct dot dot)
{
    const struct format *out = &scene->unit->out;

    dot.c = 0;
    return dot_row(scene->unit, &dot) ^ out->sign_bit ^
           (uint64_t)max_int(random_between(&scene->random, -3, 3), 0);
}

void cases_init(struct scene *scene, const struct mfmasim_unit *unit, uint64_t seed)
{
    scene->unit = unit;
    scene->seed = seed;
    scene->any_length_one_in = 16;
    scene->shortest = 1;
    scene->longest = CASE_BLOCKS * unit->block;
    if (unit_has_inner(unit)) { /* long enough to fill a register, and to cross runs */
        const int wanted = max_int(2 * CASE_BLOCKS * unit->block, 3 * unit->promote);

        scene->any_length_one_in = 2;
        scene->longest = min_int(wanted, LONGEST_CASE) / unit->block * unit->block;
    }
    mould_init(&scene->mould_a, &unit->a);
    mould_init(&scene->mould_b, &unit->b);
    mould_init(&scene->mould_c, &unit->out);
    scaling_clear(scene);
}

/* The scenarios fill the blocks as the unit will see them. This puts their products where a row
 * has them. */
static void undo_order(const struct mfmasim_unit *unit, uint64_t *side, size_t length)
{
    uint64_t ordered[LONGEST_CASE];

    memcpy(ordered, side, length * sizeof *side);
    for (size_t place = 0; place < length; place++)
        side[ordered_product(unit, place)] = ordered[place];
}

static void draw_scales(struct scene *scene, int index)
{
    scaling_draw(scene, index > 0);
    scene->case_scales_a[index] = scene->scale_a;
    scene->case_scales_b[index] = scene->scale_b;
    scene->centre = pick_centre(scene);
}

struct dot case_generate(struct scene *scene, uint64_t number)
{
    const struct mfmasim_unit *unit = scene->unit;
    uint64_t *a = scene->case_a, *b = scene->case_b, c = 0;

    scene->random = random_start(scene->seed, FOR_OPERANDS, number);

    /* Any length gives chained blocks, and a short last one. */
    const int k = random_one_in(&scene->random, scene->any_length_one_in)
                      ? random_between(&scene->random, scene->shortest, scene->longest)
                      : (int)ordered_length(unit, (size_t)unit->block);
    const size_t length = ordered_length(unit, (size_t)k);
    /* One NaN would hide the rest of a long row. */
    const bool finite = unit_has_inner(unit) && !random_one_in(&scene->random, 4);
    int filled = 0;

    scene->centre = pick_centre(scene);
    for (; filled < (int)length; filled += unit->block) {
        if (unit_is_scaled(unit) && filled % unit->scale_block == 0)
            draw_scales(scene, filled / unit->scale_block);
        scene->a = a + filled;
        scene->b = b + filled;
        do
            scenario_play(scene);
        while (finite && has_special_factor(scene));
        if (filled == 0)
            c = scene->c;
    }
    if (unit->order != ORDER_RISING) {
        undo_order(unit, a, length);
        undo_order(unit, b, length);
    }
    for (int i = k; i < filled; i++)
        a[i] = b[i] = 0;

    struct dot dot = {a, b, (size_t)k, c};

    if (unit_is_scaled(unit)) {
        dot.scales =
            (struct scales){scene->case_scales_a, scene->case_scales_b, (size_t)unit->scale_block};
        scaling_clear(scene);
    }
    if (finite && k > unit->block && random_one_in(&scene->random, 4))
        dot.c = cancelling_c(scene, dot);
    return dot;
}
