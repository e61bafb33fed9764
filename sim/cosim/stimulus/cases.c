#include "cosim/stimulus/cases.h"

static int pick_centre(struct scene *scene)
{
    const int low =
        max_int(scene->mould_a.min_exp + scene->mould_b.min_exp, scene->mould_c.min_exp);
    const int high =
        min_int(scene->mould_a.max_exp + scene->mould_b.max_exp, scene->mould_c.max_exp);

    return random_between(&scene->random, low, max_int(low, high));
}

void cases_init(struct scene *scene, const struct mfmasim_unit *unit, uint64_t seed)
{
    scene->unit = unit;
    scene->seed = seed;
    scene->any_length_one_in = 16;
    scene->shortest = 1;
    scene->longest = CASE_BLOCKS * unit->block;
    mould_init(&scene->mould_a, &unit->a);
    mould_init(&scene->mould_b, &unit->b);
    mould_init(&scene->mould_c, &unit->out);
}

struct dot case_generate(struct scene *scene, uint64_t number)
{
    const struct mfmasim_unit *unit = scene->unit;
    uint64_t *a = scene->case_a, *b = scene->case_b, c = 0;

    scene->random = random_start(scene->seed, FOR_OPERANDS, number);

    /* Any length gives chained blocks, and a short last one. */
    const int k = random_one_in(&scene->random, scene->any_length_one_in)
                      ? random_between(&scene->random, scene->shortest, scene->longest)
                      : unit->block;
    int filled = 0;

    scene->centre = pick_centre(scene);
    for (; filled < k; filled += unit->block) {
        scene->a = a + filled;
        scene->b = b + filled;
        scenario_play(scene);
        if (filled == 0)
            c = scene->c;
    }
    for (int i = k; i < filled; i++)
        a[i] = b[i] = 0;
    return (struct dot){a, b, (size_t)k, c};
}
