#include "gemm/plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arith/term.h"
#include "gemm/add.h"
#include "gemm/panel.h"
#include "gemm/threads.h"

void plan_init(struct mfmasim_plan *plan, const struct mfmasim_unit *unit)
{
    *plan = (struct mfmasim_plan){.unit = *unit, .split_k = 1, .sum = unit->out};
}

static bool set_promote(struct mfmasim_plan *plan, uint64_t products, struct message *error)
{
    const struct mfmasim_unit *unit = &plan->unit;

    if (products && (unit->out.kind == FORMAT_INTEGER || format_width(&unit->out) > 32))
        return fail(error, "promote adds into f32, but %s accumulates in %s; try split-K",
                    unit->name, unit->out.name);
    if (products % (uint64_t)unit->block)
        return fail(error, "promote takes a multiple of %d, the block of %s, not %" PRIu64,
                    unit->block, unit->name, products);
    plan->promote = products;
    plan->sum = products ? f32_format : unit->out;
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
                  [MFMASIM_C_LAST] = {"c-last", 0, 1}};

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
    else
        plan->c_last = value;
    return true;
}

bool plan_takes(const struct mfmasim_plan *plan, size_t k, struct message *error)
{
    const size_t blocks = pieces_of(k, (size_t)plan->unit.block);

    return plan->split_k <= blocks ||
           fail(error, "split-k can be %zu at most: K is %zu, and a slice takes whole blocks of %d",
                blocks, k, plan->unit.block);
}

size_t plan_slice(const struct mfmasim_plan *plan, size_t k)
{
    const size_t block = (size_t)plan->unit.block;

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
    const struct gemm *whole = band->whole;
    const struct mfmasim_unit *unit = &band->plan->unit;
    const struct gemm part = {unit,
                              band->rows,
                              whole->n,
                              end - first,
                              array_from(whole->a, &unit->a, band->top, first),
                              array_from(whole->b, &unit->b, first, 0),
                              c,
                              d,
                              .threads = band->plan->threads,
                              .first_row = whole->first_row + (uint32_t)band->top,
                              .first_block = (uint32_t)(first / (size_t)unit->block)};
    const double done = (double)band->top + (double)(band->rows * first) / (double)whole->k;

    return band->multiplier->run(band->multiplier->context, &part, done, error);
}

static void add_into(const struct band *band, array sums, const struct format *format, array terms)
{
    const struct mfmasim_plan *plan = band->plan;

    matrix_add(&(struct addition){&plan->sum, format, sums, terms, band->rows, band->whole->n,
                                  plan->unit.nan},
               plan->threads);
}

static bool run_slice(const struct band *band, size_t first, array c, array sums,
                      struct message *error)
{
    const struct mfmasim_plan *plan = band->plan;
    const size_t end = min_size(first + plan_slice(plan, band->whole->k), band->whole->k);

    if (!plan->promote)
        return multiply(band, first, end, c, sums, error);
    matrix_copy(&plan->sum, sums, c, band->rows, band->whole->n);
    for (size_t k = first; k < end; k += plan->promote) {
        if (!multiply(band, k, min_size(k + plan->promote, end), (array){0}, band->chunk, error))
            return false;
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
    const array c = whole->c.data ? array_from(whole->c, &plan->sum, band->top, 0) : none;

    if (!band->sums.data)
        return multiply(band, 0, whole->k, c, d, error);
    if (!run_slice(band, 0, plan->c_last ? none : c, band->sums, error))
        return false;
    for (size_t first = slice; first < whole->k; first += slice) {
        if (!run_slice(band, first, none, band->slice, error))
            return false;
        add_into(band, band->sums, &plan->sum, band->slice);
    }
    if (plan->c_last && c.data)
        add_into(band, band->sums, &plan->sum, c);
    elements_convert(&plan->sum, band->sums.data, plan_result(plan), band->chunk.data,
                     band->rows * whole->n, plan->cast_round, changes);
    matrix_copy(plan_result(plan), d, band->chunk, band->rows, whole->n);
    return true;
}

bool plan_run(const struct mfmasim_plan *plan, const struct gemm *whole,
              const struct multiplier *multiplier, mfmasim_changes *changes, struct message *error)
{
    const bool plain = plan->split_k == 1 && !plan->promote && !plan->c_last && !plan->cast.name[0];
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
