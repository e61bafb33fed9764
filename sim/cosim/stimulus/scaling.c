#include "cosim/stimulus/scaling.h"

#include "arith/block.h"

enum { LARGEST_SCALE = SCALE_NAN - 1, NAN_ONE_IN = 64 };

static void set_scales(struct scene *scene, int a, int b)
{
    scene->scale_a = (uint8_t)a;
    scene->scale_b = (uint8_t)b;
    scene->lift = a + b - 2 * SCALE_ONE;
    scene->mould_a.min_exp = format_min_exp(&scene->unit->a) + scene->lift;
    scene->mould_a.max_exp = format_max_exp(&scene->unit->a) + scene->lift;
}

/* None, or one that takes some product to the middle or to an end of the range of `out`, or any. */
static int draw_lift(struct scene *scene)
{
    const struct mfmasim_unit *unit = scene->unit;
    const struct mould *c = &scene->mould_c;
    struct random *random = &scene->random;
    const int product = random_between(random, format_min_exp(&unit->a) + format_min_exp(&unit->b),
                                       format_max_exp(&unit->a) + format_max_exp(&unit->b));

    switch (random_between(random, 0, 7)) {
    case 0:
        return 0;
    case 1:
        return random_between(random, c->min_exp - c->frac_bits - 4, c->min_exp + 2) - product;
    case 2:
        return random_between(random, c->max_exp - 8, c->max_exp + 4) - product;
    case 3:
        return random_between(random, -2 * SCALE_ONE, 2 * SCALE_ONE);
    case 4:
        return random_between(random, -1, 1) * 2 * SCALE_ONE;
    case 5:
        return random_between(random, c->min_exp, c->max_exp) - product;
    default:
        return random_between(random, -24, 24);
    }
}

void scaling_draw(struct scene *scene, bool later)
{
    struct random *random = &scene->random;
    const int lift = later && !random_one_in(random, 4)
                         ? scene->lift + random_between(random, -4, 4)
                         : draw_lift(scene);
    const int sum = min_int(max_int(lift + 2 * SCALE_ONE, 0), 2 * LARGEST_SCALE);
    const int least = max_int(sum - LARGEST_SCALE, 0), most = sum - least;

    /* The two are equal, as far apart as they can be, or anything between. */
    const int shares[] = {sum / 2, least, most, random_between(random, least, most)};
    const int a = shares[random_between(random, 0, 3)];

    set_scales(scene, a, sum - a);
    if (random_one_in(random, NAN_ONE_IN))
        *(random_one_in(random, 2) ? &scene->scale_a : &scene->scale_b) = SCALE_NAN;
}

void scaling_clear(struct scene *scene)
{
    set_scales(scene, SCALE_ONE, SCALE_ONE);
}
