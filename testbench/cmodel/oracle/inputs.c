/* A case has a top exponent, and its terms lie below that by gaps that match the unit's widths.
 * With fractions of few set or few clear bits, this lands terms on the last kept bit, on the
 * guard bit and just beyond it, which is where ties and carries come from. */
#include "inputs.h"

#include "oracle.h"

enum signs { ALL_POSITIVE, ALL_NEGATIVE, MIXED };
enum fractions { POWERS_OF_TWO, ALL_ONES, PATTERNED };

/* What the terms of one case have in common. */
struct shape {
    int top;         /* the largest exponent aimed at */
    bool level;      /* every product at `top`, for the longest carries */
    int live;        /* about this many products are not zero */
    bool cancelling; /* some products repeat an earlier one with the other sign */
    enum signs signs;
    enum fractions fractions;
};

static int clamp(int x, int low, int high)
{
    return x < low ? low : x > high ? high : x;
}

static uint64_t sign_bit(const struct format *format)
{
    return UINT64_C(1) << (oracle_bits(format) - 1);
}

static uint64_t patterned_bits(int width, struct rng *rng)
{
    const int low = rng_between(rng, 0, width);
    const int high = rng_between(rng, low, width);
    const uint64_t noise = rng_bits(rng);
    const uint64_t patterns[] = {
        0,
        0,
        UINT64_MAX,
        1,
        UINT64_C(1) << low,
        UINT64_C(1) << low | UINT64_C(1) << high,
        ones(high) & ~ones(low),
        ~(UINT64_C(1) << low),
        noise & ~ones(low),
        noise,
    };

    return RNG_PICK(rng, patterns) & ones(width);
}

uint64_t inputs_edge_pattern(const struct format *format, struct rng *rng)
{
    const uint64_t top = ones(format->exponent);
    const uint64_t fields[] = {0, 0, 1, top - 1, top, top, (uint64_t)format->bias, rng_bits(rng)};
    const uint64_t field = RNG_PICK(rng, fields) & top;
    const uint64_t fraction = patterned_bits(format->fraction, rng);
    const uint64_t ignored = patterned_bits(format->ignored, rng);

    return oracle_pack(format, rng_one_in(rng, 2), field, fraction) | ignored;
}

static int lowest_bit(const struct format *format)
{
    return oracle_emin(format) - format->fraction;
}

/* A number with its leading bit at 2^exp, or as close to that as the format reaches. */
static uint64_t number_at(const struct format *format, int exp, bool negative,
                          const struct shape *shape, struct rng *rng)
{
    exp = clamp(exp, lowest_bit(format), oracle_emax(format));

    const bool normal = exp >= oracle_emin(format);
    const int width = normal ? format->fraction : exp - lowest_bit(format);
    uint64_t fraction = shape->fractions == POWERS_OF_TWO ? 0
                        : shape->fractions == ALL_ONES    ? ones(width)
                                                          : patterned_bits(width, rng);
    if (!normal)
        fraction |= UINT64_C(1) << width;
    if (format->kind == KIND_E4M3 && exp == oracle_emax(format) && fraction == ones(width))
        fraction--; /* the largest number, not NaN */

    const uint64_t field = normal ? (uint64_t)(exp + format->bias) : 0;
    return oracle_pack(format, negative, field, fraction) | patterned_bits(format->ignored, rng);
}

static uint64_t zero(const struct format *format, bool negative)
{
    return negative && format->kind != KIND_FNUZ ? sign_bit(format) : 0;
}

static bool draw_sign(const struct shape *shape, struct rng *rng)
{
    return shape->signs == MIXED ? rng_one_in(rng, 2) : shape->signs == ALL_NEGATIVE;
}

/* How far apart two terms' exponents are. */
static int draw_gap(const struct design *design, struct rng *rng)
{
    const int kept = design_out_bits(design);
    const int cutoff = design->c_cutoff == UNSET ? kept : design->c_cutoff;
    const int anywhere = rng_between(rng, 0, rng_one_in(rng, 4) ? 300 : 64);
    const int widths[] = {0,
                          0,
                          0,
                          kept,
                          kept + 1,
                          design->align_bits,
                          design->merge_bits == UNSET ? 0 : design->merge_bits,
                          design->sum_bits,
                          design->c_bits,
                          design->norm_bits,
                          cutoff,
                          design->a.fraction + design->b.fraction,
                          anywhere,
                          anywhere};
    const int width = RNG_PICK(rng, widths);

    return rng_one_in(rng, 2) ? width : clamp(width + rng_between(rng, -2, 3), 0, INT_MAX);
}

static int draw_top(const struct design *design, struct rng *rng)
{
    const struct format *a = &design->a, *b = &design->b;
    const struct format *out = rng_one_in(rng, 2) ? design_acc(design) : &design->out;
    const int low = lowest_bit(a) + lowest_bit(b), high = oracle_emax(a) + oracle_emax(b);
    const int in_range = rng_between(rng, oracle_emin(out), oracle_emax(out));
    const int subnormal = rng_between(rng, lowest_bit(out), oracle_emin(out));
    const int anywhere = rng_between(rng, low, high);
    const int tops[] = {0,
                        in_range,
                        in_range,
                        subnormal,
                        anywhere,
                        high,
                        oracle_emax(out),
                        oracle_emin(out),
                        lowest_bit(out),
                        oracle_emin(a) + oracle_emin(b),
                        design->exp_floor == UNSET ? anywhere : design->exp_floor};
    int top = RNG_PICK(rng, tops);

    if (design->family == FIXED && rng_one_in(rng, 2))
        top = rng_one_in(rng, 2) ? design_acc_msb(design) : design_acc_lsb(design) + 2;
    return clamp(top + rng_between(rng, -3, 1), low, high);
}

static struct shape draw_shape(const struct design *design, int k, struct rng *rng)
{
    struct shape shape;

    shape.top = draw_top(design, rng);
    shape.level = rng_one_in(rng, 6);
    shape.live = shape.level || rng_one_in(rng, 3) ? k : rng_between(rng, 0, 5);
    shape.cancelling = rng_one_in(rng, 3);
    shape.signs = (enum signs)clamp(rng_between(rng, 0, 3), ALL_POSITIVE, MIXED);
    shape.fractions = (enum fractions)clamp(rng_between(rng, 0, 5), POWERS_OF_TWO, PATTERNED);
    return shape;
}

static void draw_product(struct inputs *inputs, int i, const struct design *design,
                         const struct shape *shape, struct rng *rng)
{
    const struct format *a = &design->a, *b = &design->b;
    const int gap = shape->level ? 0 : draw_gap(design, rng);
    const int exp = clamp(shape->top - gap, lowest_bit(a) + lowest_bit(b), INT_MAX);
    const int a_low = clamp(exp - oracle_emax(b), lowest_bit(a), oracle_emax(a));
    const int a_high = clamp(exp - lowest_bit(b), a_low, oracle_emax(a));
    const int a_exp = rng_between(rng, a_low, a_high);
    const bool a_negative = rng_one_in(rng, 2);
    const bool b_negative = a_negative != draw_sign(shape, rng);

    inputs->a[i] = number_at(a, a_exp, a_negative, shape, rng);
    inputs->b[i] = number_at(b, exp - a_exp, b_negative, shape, rng);
    if (rng_between(rng, 1, (int)inputs->k) <= shape->live)
        return;

    /* A zero times a large number must not set the exponent. */
    if (rng_one_in(rng, 2)) {
        inputs->a[i] = zero(a, a_negative);
        inputs->b[i] = number_at(b, oracle_emax(b) - gap, b_negative, shape, rng);
    } else {
        inputs->b[i] = zero(b, b_negative);
    }
}

/* Minus x, or a neighbour of that. */
static uint64_t nearly_opposite(const struct format *format, uint64_t x, struct rng *rng)
{
    const uint64_t opposite = oracle_nearest(format, -oracle_value(format, x));
    const int ulps = rng_one_in(rng, 2) ? 0 : rng_between(rng, -2, 2);

    if (oracle_value(format, x) == 0) /* its lower neighbour is NaN */
        return opposite;
    return (opposite + ((uint64_t)ulps << format->ignored)) & ones(oracle_bits(format));
}

/* Scales that move the products' top to where the result's range is tested, or leave it. Some
 * scale blocks lie a gap lower. Returns the move. */
static int draw_scales(struct inputs *inputs, const struct design *design, int top, struct rng *rng)
{
    const struct format *out = design_acc(design);
    const int in_range = rng_between(rng, lowest_bit(out), oracle_emax(out));
    const int anywhere = top + rng_between(rng, -254, 254);
    const int targets[] = {
        top, top, in_range, anywhere, oracle_emax(out), oracle_emin(out), lowest_bit(out) - 2};
    const int move = clamp(RNG_PICK(rng, targets) - top, -254, 254);

    for (size_t j = 0; j < inputs_scale_count(inputs, design); j++) {
        const int sum =
            clamp(254 + move - (rng_one_in(rng, 2) ? 0 : draw_gap(design, rng)), 0, 508);
        const int a = rng_favouring_ends(rng, clamp(sum - 254, 0, 254), clamp(sum, 0, 254));

        inputs->a_scales[j] = (uint8_t)a;
        inputs->b_scales[j] = (uint8_t)(sum - a);
    }
    return move;
}

static uint64_t draw_c(struct inputs *inputs, const struct design *design,
                       const struct shape *shape, struct rng *rng)
{
    const struct format *out = &design->out;
    const bool negative = draw_sign(shape, rng);
    const int gap = shape->level ? 0 : draw_gap(design, rng);

    switch (rng_between(rng, 0, 6)) {
    case 0:
        return zero(out, negative);
    case 1:
        inputs->c = 0;
        return nearly_opposite(out, oracle_dot(design, inputs), rng);
    case 2:
    case 3:
        return number_at(out, shape->top - gap, negative, shape, rng);
    default:
        return number_at(out, shape->top + gap, negative, shape, rng);
    }
}

static void draw_shaped(struct inputs *inputs, const struct design *design, struct rng *rng)
{
    const int k = (int)inputs->k;
    struct shape shape = draw_shape(design, k, rng);

    for (int i = 0; i < k; i++)
        draw_product(inputs, i, design, &shape, rng);

    for (int pairs = shape.cancelling ? rng_between(rng, 1, k) : 0; pairs > 0; pairs--) {
        const int from = rng_between(rng, 0, k - 1), to = rng_between(rng, 0, k - 1);

        inputs->a[to] = nearly_opposite(&design->a, inputs->a[from], rng);
        inputs->b[to] = inputs->b[from];
    }
    if (design->scale_block != UNSET)
        shape.top += draw_scales(inputs, design, shape.top, rng);
    inputs->c = draw_c(inputs, design, &shape, rng);
}

static void draw_uniform(struct inputs *inputs, const struct design *design, struct rng *rng)
{
    for (size_t i = 0; i < inputs->k; i++) {
        inputs->a[i] = rng_bits(rng) & ones(oracle_bits(&design->a));
        inputs->b[i] = rng_bits(rng) & ones(oracle_bits(&design->b));
    }
    for (size_t j = 0; j < inputs_scale_count(inputs, design); j++) {
        inputs->a_scales[j] = (uint8_t)rng_bits(rng);
        inputs->b_scales[j] = (uint8_t)rng_bits(rng);
    }
    inputs->c = rng_bits(rng) & ones(oracle_bits(&design->out));
}

/* Often the same extreme product throughout, on a c within its reach of either end of i32. */
static void draw_integers(struct inputs *inputs, const struct design *design, struct rng *rng)
{
    const bool level = rng_one_in(rng, 3);
    const int reach = (int)inputs->k * 128 * 128;

    for (size_t i = 0; i < inputs->k; i++) {
        inputs->a[i] = level && i > 0 ? inputs->a[0] : inputs_edge_pattern(&design->a, rng);
        inputs->b[i] = level && i > 0 ? inputs->b[0] : inputs_edge_pattern(&design->b, rng);
    }
    inputs->c = rng_one_in(rng, 2) ? (uint32_t)INT32_MIN + (uint32_t)rng_between(rng, -reach, reach)
                                   : inputs_edge_pattern(&design->out, rng);
}

static void plant_edges(struct inputs *inputs, const struct design *design, struct rng *rng)
{
    for (int count = rng_between(rng, 1, 3); count > 0; count--) {
        const int i = rng_between(rng, 0, (int)inputs->k - 1);

        if (rng_one_in(rng, 2))
            inputs->a[i] = inputs_edge_pattern(&design->a, rng);
        if (rng_one_in(rng, 2))
            inputs->b[i] = inputs_edge_pattern(&design->b, rng);
        if (rng_one_in(rng, 4))
            inputs->c = inputs_edge_pattern(&design->out, rng);
        if (design->scale_block != UNSET && rng_one_in(rng, 4))
            (rng_one_in(rng, 2) ? inputs->a_scales : inputs->b_scales)[i / design->scale_block] =
                0xff;
    }
}

void inputs_draw(struct inputs *inputs, const struct design *design, struct rng *rng)
{
    const int blocks = design_has_inner(design) ? MAX_BLOCKS_IN_RUNS
                       : rng_one_in(rng, 2)     ? 1
                                                : MAX_CHAINED_BLOCKS;

    inputs->k =
        (size_t)(rng_one_in(rng, 2) ? design->block : rng_between(rng, 1, blocks * design->block));
    if (rng_one_in(rng, 16))
        draw_uniform(inputs, design, rng);
    else if (design->family == INTEGER)
        draw_integers(inputs, design, rng);
    else
        draw_shaped(inputs, design, rng);
    if (rng_one_in(rng, 8))
        plant_edges(inputs, design, rng);
}
