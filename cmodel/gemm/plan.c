#include "gemm/plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arith/term.h"
#include "gemm/panel.h"
#include "gemm/threads.h"

void plan_init(struct mfmasim_plan *plan, const struct mfmasim_unit *unit)
{
    *plan = (struct mfmasim_plan){.unit = *unit, .split_k = 1, .sum = unit->out};
}

static bool has_f32_scales(const struct mfmasim_plan *plan)
{
    return plan->f32[0].values.data || plan->f32[1].values.data;
}

static bool changes_along_k(const struct scaling *scaling)
{
    return scaling->values.data && scaling->cols > 1;
}

/* Such scales are applied at each promotion, and any others in the epilogue. */
static bool scales_by_block(const struct mfmasim_plan *plan)
{
    return changes_along_k(&plan->f32[0]) || changes_along_k(&plan->f32[1]);
}

static bool sums_in_f32(const struct mfmasim_plan *plan)
{
    return plan->promote || has_f32_scales(plan);
}

static bool can_sum_in_f32(const struct mfmasim_unit *unit)
{
    return unit->out.kind != FORMAT_INTEGER && format_width(&unit->out) <= 32;
}

bool plan_scale(struct mfmasim_plan *plan, int side, mfmasim_scale_type type,
                struct scaling scaling, struct message *error)
{
    const struct mfmasim_unit *unit = &plan->unit;

    if (scaling.values.data && type == MFMASIM_SCALE_E8M0 && !unit_is_scaled(unit))
        return fail(error, "%s takes no E8M0 scales; the units that do end in .mx", unit->name);
    if (scaling.values.data && type == MFMASIM_SCALE_F32 && !can_sum_in_f32(unit))
        return fail(error, "scales multiply an f32 sum, but %s accumulates in %s", unit->name,
                    unit->out.name);
    (type == MFMASIM_SCALE_F32 ? plan->f32 : plan->e8m0)[side] = scaling;
    plan->sum = sums_in_f32(plan) ? f32_format : unit->out;
    return true;
}

/* 0 if there is none. */
static size_t block_side(size_t size, size_t count)
{
    size_t power = 1;

    if (!count || count > size)
        return 0;
    while (pieces_of(size, power) > count)
        power *= 2;
    return pieces_of(size, power) == count ? power : size % count ? 0 : size / count;
}

bool scaling_fit(struct scaling *scaling, size_t lines, size_t k)
{
    scaling->lines = block_side(lines, scaling->rows);
    scaling->depth = block_side(k, scaling->cols);
    return scaling->lines && scaling->depth;
}

static bool set_promote(struct mfmasim_plan *plan, uint64_t products, struct message *error)
{
    const struct mfmasim_unit *unit = &plan->unit;

    if (products && !can_sum_in_f32(unit))
        return fail(error, "promote adds into f32, but %s accumulates in %s; try split-K",
                    unit->name, unit->out.name);
    if (products % gemm_step(unit))
        return fail(error, "promote takes a multiple of %zu, the block of %s, not %" PRIu64,
                    gemm_step(unit), unit->name, products);
    plan->promote = products;
    plan->sum = sums_in_f32(plan) ? f32_format : unit->out;
    return true;
}

bool plan_set(struct mfmasim_plan *plan, mfmasim_option option, uint64_t value,
              struct message *error)
{
    static const struct {
        const char *name;
        uint64_t least, most;
    } limits[] = {[MFMASIM_THREADS] = {"threads", 0, MOST_THREADS},
                  [MFMASIM_SPLIT_K] = {"split-k", 1, INT32_MAX},
                  [MFMASIM_PROMOTE] = {"promote", 0, INT32_MAX},
                  [MFMASIM_C_LAST] = {"c-last", 0, 1},
                  [MFMASIM_FIRST_ROW] = {"first-row", 0, UINT32_MAX}};

    if ((size_t)option >= sizeof limits / sizeof *limits)
        return fail(error, "option %d is unknown to this version of the library", option);
    if (value < limits[option].least || value > limits[option].most)
        return fail(error, "%s must be from %" PRIu64 " to %" PRIu64 ", not %" PRIu64,
                    limits[option].name, limits[option].least, limits[option].most, value);
    if (option == MFMASIM_PROMOTE)
        return set_promote(plan, value, error);
    if (option == MFMASIM_THREADS)
        plan->threads = (int)value;
    else if (option == MFMASIM_SPLIT_K)
        plan->split_k = value;
    else if (option == MFMASIM_FIRST_ROW)
        plan->first_row = (uint32_t)value;
    else
        plan->c_last = value;
    return true;
}

bool plan_takes(const struct mfmasim_plan *plan, size_t k, struct message *error)
{
    const size_t step = gemm_step(&plan->unit), blocks = pieces_of(k, step);

    for (int side = 0; side < 2; side++) {
        if (changes_along_k(&plan->f32[side]) && plan->f32[side].depth % step)
            return fail(error,
                        "scale-%c changes every %zu products, but %s adds whole blocks of %zu",
                        "ab"[side], plan -> f32[side].depth, plan->unit.name, step);
    }
    return plan->split_k <= blocks ||
           fail(error,
                "split-k can be %zu at most: K is %zu, and a slice takes whole blocks of %zu",
                blocks, k, step);
}

size_t plan_slice(const struct mfmasim_plan *plan, size_t k)
{
    const size_t block = gemm_step(&plan->unit);

    return pieces_of(pieces_of(k, block), plan->split_k) * block;
}

/* The rows of D that are being computed. */
struct band {
    const struct mfmasim_plan *plan;
    const struct gemm *whole;
    const struct multiplier *multiplier;
    size_t top, rows;

    /* Room, without gaps between rows: the sum so far, a later slice's, and the unit's own. */
    array sums, slice, chunk;
};

static bool run_plainly(void *context, const struct gemm *part, double done, struct message *error)
{
    (void)context, (void)done;
    return gemm_run(part, NULL) || fail(error, OUT_OF_MEMORY);
}

/* The unit's own accumulation of the products from `first` to before `end`. */
static bool multiply(const struct band *band, size_t first, size_t end, array c, array d,
                     struct message *error)
{
    const struct mfmasim_plan *plan = band->plan;
    const struct gemm *whole = band->whole;
    const struct gemm factors = {&plan->unit,
                                 whole->m,
                                 whole->n,
                                 whole->k,
                                 whole->a,
                                 whole->b,
                                 .threads = plan->threads,
                                 .first_row = plan->first_row + whole->first_row,
                                 .scales = {plan->e8m0[0].values, plan->e8m0[1].values}};
    const struct gemm rows = gemm_part(&factors, band->top, 0, band->rows, whole->n);
    const double done = (double)band->top + (double)(band->rows * first) / (double)whole->k;
    struct gemm part = gemm_depths(&rows, first, end);

    part.c = c;
    part.d = d;
    return band->multiplier->run(band->multiplier->context, &part, done, error);
}

static void add_into(const struct band *band, array sums, const struct format *format, array terms)
{
    const struct mfmasim_plan *plan = band->plan;

    matrix_add(&(struct addition){&plan->sum, format, sums, terms, band->rows, band->whole->n,
                                  plan->unit.nan},
               plan->threads);
}

static void add_scaled(const struct band *band, array sums, const struct format *format,
                       array terms, size_t k)
{
    const struct mfmasim_plan *plan = band->plan;

    matrix_add(&(struct addition){&plan->sum, format, sums, terms, band->rows, band->whole->n,
                                  plan->unit.nan, .scalings = plan->f32, .top = band->top, .k = k},
               plan->threads);
}

/* Where the next promotion after product k comes, in the slice from `first` to before `end`. */
static size_t run_end(const struct mfmasim_plan *plan, size_t first, size_t k, size_t end)
{
    if (plan->promote)
        end = min_size(end, k + plan->promote - (k - first) % plan->promote);
    for (const struct scaling *scaling = plan->f32; scaling < plan->f32 + 2; scaling++) {
        if (changes_along_k(scaling))
            end = min_size(end, k + scaling->depth - k % scaling->depth);
    }
    return end;
}

static bool run_slice(const struct band *band, size_t first, array c, array sums,
                      struct message *error)
{
    const struct mfmasim_plan *plan = band->plan;
    const size_t end = min_size(first + plan_slice(plan, band->whole->k), band->whole->k);

    if (!sums_in_f32(plan))
        return multiply(band, first, end, c, sums, error);
    matrix_copy(&plan->sum, sums, c, band->rows, band->whole->n);
    for (size_t k = first; k < end; k = run_end(plan, first, k, end)) {
        if (!multiply(band, k, run_end(plan, first, k, end), (array){0}, band->chunk, error))
            return false;
        if (scales_by_block(plan))
            add_scaled(band, sums, &plan->unit.out, band->chunk, k);
        else
            add_into(band, sums, &plan->unit.out, band->chunk);
    }
    return true;
}

static bool run_band(const struct band *band, mfmasim_changes *changes, struct message *error)
{
    const struct mfmasim_plan *plan = band->plan;
    const struct gemm *whole = band->whole;
    const size_t slice = plan_slice(plan, whole->k);
    const array none = {0}, d = array_from(whole->d, plan_result(plan), band->top, 0);
    const array c = optional_from(whole->c, &plan->sum, band->top, 0);
    const bool scales_last = has_f32_scales(plan) && !scales_by_block(plan);

    if (!band->sums.data)
        return multiply(band, 0, whole->k, c, d, error);
    if (!run_slice(band, 0, plan->c_last || scales_last ? none : c, band->sums, error))
        return false;
    for (size_t first = slice; first < whole->k; first += slice) {
        if (!run_slice(band, first, none, band->slice, error))
            return false;
        add_into(band, band->sums, &plan->sum, band->slice);
    }
    if (scales_last) {
        matrix_copy(&plan->sum, band->slice, c, band->rows, whole->n);
        add_scaled(band, band->slice, &plan->sum, band->sums, 0);
    } else if (plan->c_last && c.data) {
        add_into(band, band->sums, &plan->sum, c);
    }
    elements_convert(&plan->sum, (scales_last ? band->slice : band->sums).data, plan_result(plan),
                     band->chunk.data, band->rows * whole->n, plan->cast_round, changes);
    matrix_copy(plan_result(plan), d, band->chunk, band->rows, whole->n);
    return true;
}

bool plan_run(const struct mfmasim_plan *plan, const struct gemm *whole,
              const struct multiplier *multiplier, mfmasim_changes *changes, struct message *error)
{
    const bool plain =
        plan->split_k == 1 && !sums_in_f32(plan) && !plan->c_last && !plan->cast.name[0];
    const struct multiplier usual = {plain ? whole->m : PANEL_ROWS, run_plainly, NULL};
    struct band band = {plan, whole, .multiplier = multiplier ? multiplier : &usual};
    const size_t most = min_size(band.multiplier->band, whole->m), size = most * whole->n;
    uint64_t *room = plain ? NULL : calloc(3 * size + 1, sizeof *room);
    bool ok = plain || room || fail(error, OUT_OF_MEMORY);

    if (room) {
        band.sums = (array){room, (ptrdiff_t)whole->n, 1};
        band.slice = (array){room + size, (ptrdiff_t)whole->n, 1};
        band.chunk = (array){room + 2 * size, (ptrdiff_t)whole->n, 1};
    }
    for (; ok && band.top < whole->m; band.top += band.rows) {
        band.rows = min_size(most, whole->m - band.top);
        ok = run_band(&band, changes, error);
    }
    free(room);
    return ok;
}
