/* Sums are exact, and MPFR's own rules for infinities, NaNs and signed zeros are the ones that
 * the families ask for. So special values take no path of their own here. */
#include "oracle.h"

#include <math.h>

enum {
    TERM_BITS = 128,    /* a product of two f64 significands has 106 */
    SUM_BITS = 1024,    /* unscaled terms and kept bits lie between 2^-310 and 2^520 */
    F64_SUM_BITS = 4288 /* f64 terms lie between 2^-2148 and 2^2048 */
};

/* One place of a row, with what its two scales come to: a power of two, or NaN. */
struct factors {
    uint64_t a, b;
    double scale;
};

/* The value left * right, with the exponent that the hardware sees. For c, `right` is 1. */
struct term {
    double left, right;
    int exp;
};

static int larger(int x, int y)
{
    return x > y ? x : y;
}

static bool is_subnormal(const struct format *format, double x)
{
    return x != 0 && fabs(x) < ldexp(1, oracle_emin(format));
}

static struct term read_operand(const struct design *design, const struct format *format,
                                uint64_t bits)
{
    double x = oracle_value(format, bits);

    if (design->flush && is_subnormal(format, x))
        x = 0;

    const int emin = oracle_emin(format);
    return (struct term){x, 1, x != 0 && isfinite(x) ? larger(ilogb(x), emin) : emin};
}

static struct term read_factor(const struct design *design, const struct format *format,
                               uint64_t bits)
{
    if (!design->widen)
        return read_operand(design, format, bits);

    const struct format f16 = oracle_format_named("f16");
    return read_operand(design, &f16, oracle_nearest(&f16, oracle_value(format, bits)));
}

/* No scaled factor leaves the range of a double. */
static struct term read_product(const struct design *design, struct factors factors)
{
    const struct term a = read_factor(design, &design->a, factors.a);
    const struct term b = read_factor(design, &design->b, factors.b);
    const int shift = isnan(factors.scale) ? 0 : ilogb(factors.scale);

    return (struct term){a.left * factors.scale, b.left, a.exp + b.exp + shift};
}

static void term_value(mpfr_ptr x, struct term term)
{
    exactly(mpfr_set_d(x, term.left, MPFR_RNDN));
    exactly(mpfr_mul_d(x, x, term.right, MPFR_RNDN));
}

/* The larger of `exp` and the exponent of a non-zero term. UNSET is below every exponent. */
static int raise_exponent(int exp, struct term term)
{
    return term.left == 0 || term.right == 0 ? exp : larger(exp, term.exp);
}

static void add(mpfr_ptr sum, mpfr_srcptr x)
{
    exactly(mpfr_add(sum, sum, x, MPFR_RNDN));
}

/* Whether an overflow with this sign stops at the largest number. */
static bool stays_finite(const struct design *design, int sign)
{
    return design->ieee && (design->round == RZ || (design->round == RD && sign > 0) ||
                            (design->round == RU && sign < 0));
}

static void overflow_to_infinity(const struct design *design, mpfr_ptr x)
{
    const int emax = oracle_emax(&design->out);

    if (oracle_leading_exponent(x, emax) > emax)
        mpfr_set_inf(x, mpfr_sgn(x));
}

static void round_stochastically(const struct design *design, mpfr_ptr x, int lsb)
{
    const int last = lsb - design->random_bits;
    MPFR_DECL_INIT(addend, TERM_BITS);

    if (!mpfr_regular_p(x))
        return;
    exactly(mpfr_set_ui_2exp(addend, design->random, last, MPFR_RNDN));
    exactly(mpfr_copysign(addend, addend, x, MPFR_RNDN));
    oracle_round_to_multiple(x, last, RZ);
    add(x, addend);
    oracle_round_to_multiple(x, lsb, RZ);
}

static double final_rounding(const struct design *design, mpfr_ptr x)
{
    const int exp = oracle_leading_exponent(x, oracle_emin(&design->out));
    const int emax = oracle_emax(&design->out);

    if (design->round == SR)
        round_stochastically(design, x, exp - design_out_bits(design));
    else
        oracle_round_to_multiple(x, exp - design_out_bits(design), design->round);
    if (oracle_leading_exponent(x, emax) > emax && stays_finite(design, mpfr_sgn(x)))
        return copysign(oracle_largest(&design->out), mpfr_sgn(x));
    overflow_to_infinity(design, x);

    const double result = mpfr_get_d(x, MPFR_RNDN);
    return design->flush && is_subnormal(&design->out, result) ? copysign(0, result) : result;
}

/* For an exact addition, in which it only chooses the sign of a zero. */
static mpfr_rnd_t zero_direction(const struct design *design)
{
    return design->ieee && design->round == RD ? MPFR_RNDD : MPFR_RNDN;
}

static double exact_sum(const struct design *design, const struct term *products, int count,
                        struct term c)
{
    MPFR_DECL_INIT(sum, F64_SUM_BITS);
    MPFR_DECL_INIT(x, TERM_BITS);

    term_value(sum, c);
    for (int i = 0; i < count; i++) {
        term_value(x, products[i]);
        exactly(mpfr_add(sum, sum, x, zero_direction(design)));
    }
    return final_rounding(design, sum);
}

static double rounded_add(const struct design *design, double x, double y)
{
    return exact_sum(design, &(struct term){x, 1, 0}, 1, (struct term){y, 1, 0});
}

static double adder_tree(const struct design *design, const struct term *products, int count)
{
    if (count == 1)
        return exact_sum(design, NULL, 0, products[0]);
    return rounded_add(design, adder_tree(design, products, count / 2),
                       adder_tree(design, products + count / 2, count / 2));
}

/* The index in its block of a group's n-th product. */
static int member(const struct design *design, int group, int n)
{
    return design->by_run ? group * (design->block / design->groups) + n
                          : group + n * design->groups;
}

static int group_exponent(const struct design *design, const struct term *products, int group)
{
    int exp = UNSET;

    for (int n = 0; n < design->block / design->groups; n++)
        exp = raise_exponent(exp, products[member(design, group, n)]);
    return exp;
}

/* Steps 1 and 2 of `late`. A group of zeros sums to 0, or to NaN if it holds 0 * infinity. */
static void group_sum(mpfr_ptr sum, const struct design *design, const struct term *products,
                      int group)
{
    MPFR_DECL_INIT(x, TERM_BITS);
    const int exp = group_exponent(design, products, group);

    mpfr_set_zero(sum, 1);
    for (int n = 0; n < design->block / design->groups; n++) {
        term_value(x, products[member(design, group, n)]);
        if (design->scale_block == UNSET)
            overflow_to_infinity(design, x);
        if (exp != UNSET)
            oracle_round_to_multiple(x, exp - design->align_bits, design->align_round);
        add(sum, x);
    }
}

static double late_block(const struct design *design, const struct term *products, struct term c)
{
    MPFR_DECL_INIT(sum, SUM_BITS);
    MPFR_DECL_INIT(x, SUM_BITS);
    const enum mode mode = design->merge_round;

    /* Step 3. */
    const int merge_bits = design->merge_bits == UNSET ? design->align_bits : design->merge_bits;
    int es = UNSET;
    for (int group = 0; group < design->groups; group++)
        es = larger(es, group_exponent(design, products, group));
    if (es == UNSET)
        es = c.exp;
    mpfr_set_zero(sum, 1);
    for (int group = 0; group < design->groups; group++) {
        group_sum(x, design, products, group);
        oracle_round_to_multiple(x, es - merge_bits, mode);
        add(sum, x);
    }

    /* Step 4. The cut-off leaves an infinite or NaN c alone. */
    const int e = larger(es, c.exp);
    oracle_round_to_multiple(sum, e - design->sum_bits, mode);
    term_value(x, c);
    oracle_round_to_multiple(x, e - design->c_bits, mode);
    if (design->c_cutoff != UNSET && e - c.exp > design->c_cutoff && mpfr_number_p(x))
        mpfr_set_zero(x, 1);

    /* Step 5. */
    add(sum, x);
    const int leading = oracle_leading_exponent(sum, oracle_emin(&design->out));
    oracle_round_to_multiple(sum, leading - design->norm_bits, mode);

    const double result = final_rounding(design, sum);
    return result == 0 ? 0 : result;
}

static double fused_block(const struct design *design, const struct term *products, struct term c)
{
    MPFR_DECL_INIT(sum, SUM_BITS);
    MPFR_DECL_INIT(x, TERM_BITS);

    int exp = raise_exponent(design->exp_floor, c);
    for (int i = 0; i < design->block; i++)
        exp = raise_exponent(exp, products[i]);

    mpfr_set_zero(sum, 1); /* from +0, no sum reaches -0 */
    for (int i = 0; i <= design->block; i++) {
        term_value(x, i < design->block ? products[i] : c);
        if (exp != UNSET)
            oracle_round_to_multiple(x, exp - design->align_bits, design->align_round);
        add(sum, x);
    }
    return final_rounding(design, sum);
}

static uint64_t result_pattern(const struct design *design, double result)
{
    const struct format *out = &design->out;

    if (design->saturate && !isfinite(result))
        result = isnan(result) ? 0 : copysign(oracle_largest(out), result);
    if (!isnan(result))
        return oracle_nearest(out, result);
    if (design->nan == NVIDIA_NAN)
        return ones(oracle_bits(out) - 1);
    return oracle_pack(out, design->nan == AMD_NAN, ones(out->exponent),
                       UINT64_C(1) << (out->fraction - 1));
}

/* One block of which only the first `count` products are given. */
static uint64_t float_block(const struct design *design, const struct factors *row, int count,
                            uint64_t c_bits)
{
    const struct term c = read_operand(design, &design->out, c_bits);
    struct term products[MAX_BLOCK] = {0};
    double result;

    for (int i = 0; i < count; i++)
        products[i] = read_product(design, row[i]);

    if (design->family == EXACT)
        result = exact_sum(design, products, design->block, c);
    else if (design->family == PAIRWISE)
        result = rounded_add(design, adder_tree(design, products, design->block), c.left);
    else if (design->family == LATE)
        result = late_block(design, products, c);
    else
        result = fused_block(design, products, c);
    return result_pattern(design, result);
}

static uint64_t integer_block(const struct design *design, const struct factors *row, int count,
                              uint64_t c)
{
    int64_t sum = (int64_t)oracle_value(&design->out, c);

    for (int i = 0; i < count; i++)
        sum += (int64_t)oracle_value(&design->a, row[i].a) *
               (int64_t)oracle_value(&design->b, row[i].b);
    return design->saturate ? oracle_nearest(&design->out, (double)sum) : (uint32_t)sum;
}

static uint32_t mix(uint32_t h)
{
    h ^= h >> 16;
    h *= 0x85ebca6bU;
    h ^= h >> 13;
    h *= 0xc2b2ae35U;
    return h ^ h >> 16;
}

/* The n-th random integer of a lone row. */
static uint32_t random_integer(const struct design *design, size_t n)
{
    const uint32_t golden = 0x9e3779b9U, element = mix(mix(mix(design->seed + golden)));

    return mix(element + golden * (uint32_t)n) >> (32 - design->random_bits);
}

/* The products from `first` to before `end`, a block at a time. */
static uint64_t blocks(struct design design, const struct factors *row, size_t first, size_t end,
                       uint64_t c)
{
    const size_t block = (size_t)design.block;

    for (; first < end; first += block) {
        const int count = (int)(end - first < block ? end - first : block);

        design.random = random_integer(&design, 2 * (first / block) + 1);
        c = design.family == INTEGER ? integer_block(&design, row + first, count, c)
                                     : float_block(&design, row + first, count, c);
    }
    return c;
}

int design_acc_msb(const struct design *design)
{
    const double largest = oracle_largest(&design->a) * oracle_largest(&design->b);

    return design->acc_msb != UNSET ? design->acc_msb : ilogb(largest) + 1 + 20;
}

int design_acc_lsb(const struct design *design)
{
    const struct format *a = &design->a, *b = &design->b;

    return design->acc_lsb != UNSET ? design->acc_lsb
                                    : oracle_emin(a) - a->fraction + oracle_emin(b) - b->fraction;
}

/* Brings a sum into the range of the register. */
static void wrap_or_clamp(const struct design *design, mpfr_ptr sum)
{
    MPFR_DECL_INIT(low, F64_SUM_BITS);
    MPFR_DECL_INIT(x, F64_SUM_BITS);
    const int msb = design_acc_msb(design);

    exactly(mpfr_set_si_2exp(low, -1, msb, MPFR_RNDN));
    if (design->acc_clamp) {
        exactly(mpfr_set_si_2exp(x, -1, design_acc_lsb(design), MPFR_RNDN));
        exactly(mpfr_sub(x, x, low, MPFR_RNDN));
        exactly(mpfr_min(sum, sum, x, MPFR_RNDN));
        exactly(mpfr_max(sum, sum, low, MPFR_RNDN));
    } else {
        exactly(mpfr_sub(x, sum, low, MPFR_RNDN));
        oracle_round_to_multiple(x, msb + 1, RD);
        exactly(mpfr_sub(sum, sum, x, MPFR_RNDN));
    }
}

/* The register after a run, plus the infinities and NaNs that it remembers. */
static void fixed_run(mpfr_ptr sum, const struct design *design, const struct factors *row,
                      size_t first, size_t end)
{
    MPFR_DECL_INIT(x, TERM_BITS);
    MPFR_DECL_INIT(specials, TERM_BITS);

    mpfr_set_zero(sum, 1);
    mpfr_set_zero(specials, 1);
    for (size_t i = first; i < end; i++) {
        term_value(x, read_product(design, row[i]));
        oracle_round_to_multiple(x, design_acc_lsb(design), design->align_round);
        add(mpfr_number_p(x) ? sum : specials, x);
        if ((i + 1) % (size_t)design->block == 0 || i + 1 == end)
            wrap_or_clamp(design, sum);
    }
    add(sum, specials); /* which also turns -0 into +0 */
}

/* c + inner, after block `t`. */
static uint64_t promotion(struct design design, mpfr_ptr inner, size_t t, uint64_t c)
{
    MPFR_DECL_INIT(x, TERM_BITS);

    design.round = design.promote_round;
    design.random = random_integer(&design, 2 * t + 2);
    design.flush = design.saturate = false;
    design.out_bits = design.out.fraction;
    term_value(x, read_operand(&design, &design.out, c));
    exactly(mpfr_add(inner, inner, x, zero_direction(&design)));
    return result_pattern(&design, final_rounding(&design, inner));
}

static double scale_value(uint8_t byte)
{
    return byte == 0xff ? NAN : ldexp(1, byte - 127);
}

static struct factors factors_at(const struct design *design, const struct inputs *in, size_t k)
{
    struct factors factors = {k < in->k ? in->a[k] : 0, k < in->k ? in->b[k] : 0, 1};

    if (design->scale_block != UNSET) {
        const size_t j = k / (size_t)design->scale_block;

        factors.scale = scale_value(in->a_scales[j]) * scale_value(in->b_scales[j]);
    }
    return factors;
}

/* Puts the products in the order in which they are added, and returns their number. */
static size_t arrange(const struct design *design, const struct inputs *in, struct factors *row)
{
    size_t count = 0;

    for (; !design->pairs && count < in->k; count++)
        row[count] = factors_at(design, in, count);
    for (size_t first = 0; design->pairs && first < in->k; first += PAIRED_PRODUCTS) {
        for (int later = 0; later <= 1; later++) {
            for (size_t k = first; k < first + PAIRED_PRODUCTS; k++) {
                if ((k % 4 >= 2) == later)
                    row[count++] = factors_at(design, in, k);
            }
        }
    }
    return count;
}

uint64_t oracle_dot(const struct design *design, const struct inputs *inputs)
{
    struct factors row[MAX_K];
    const size_t k = arrange(design, inputs, row);
    uint64_t c = inputs->c;

    if (!design_has_inner(design))
        return blocks(*design, row, 0, k, c);

    const size_t run = design->promote == UNSET ? k : (size_t)design->promote;
    struct design inner = *design;
    MPFR_DECL_INIT(sum, F64_SUM_BITS);

    inner.out = *design_acc(design);
    for (size_t first = 0; first < k; first += run) {
        const size_t end = k - first < run ? k : first + run;

        if (design->family == FIXED)
            fixed_run(sum, design, row, first, end);
        else
            exactly(mpfr_set_d(sum, oracle_value(&inner.out, blocks(inner, row, first, end, 0)),
                               MPFR_RNDN));
        c = promotion(*design, sum, (end - 1) / (size_t)design->block, c);
    }
    return c;
}
