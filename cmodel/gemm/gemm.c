/* Cuts D into panels and gives them to threads. K is never split, so no result depends on either.
 */
#include "gemm/gemm.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "arith/dot.h"
#include "gemm/add.h"
#include "gemm/panel.h"
#include "gemm/threads.h"

struct gemm gemm_part(const struct gemm *gemm, size_t top, size_t left, size_t rows, size_t cols)
{
    const struct mfmasim_unit *unit = gemm->unit;
    struct gemm part = *gemm;

    part.m = min_size(gemm->m - top, rows);
    part.n = min_size(gemm->n - left, cols);
    part.first_row += (uint32_t)top;
    part.first_col += (uint32_t)left;
    part.a = array_from(gemm->a, &unit->a, top, 0);
    part.b = array_from(gemm->b, &unit->b, 0, left);
    part.c = optional_from(gemm->c, &unit->out, top, left);
    part.d = optional_from(gemm->d, &unit->out, top, left);
    part.scales[0] = optional_from(gemm->scales[0], &e8m0_format, top, 0);
    part.scales[1] = optional_from(gemm->scales[1], &e8m0_format, left, 0);
    return part;
}

struct gemm gemm_depths(const struct gemm *gemm, size_t first, size_t end)
{
    struct gemm part = *gemm;

    part.k = min_size(end, gemm->k) - first;
    part.a = array_from(gemm->a, &gemm->unit->a, 0, first);
    part.b = array_from(gemm->b, &gemm->unit->b, first, 0);
    part.first_block += (uint32_t)(first / (size_t)gemm->unit->block);
    part.first_k += first;
    return part;
}

uint64_t scalar_element(const struct gemm *part, size_t row, size_t col, size_t first, size_t end,
                        uint64_t c)
{
    const struct mfmasim_unit *unit = part->unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
    struct chain chain;

    chain_start(&chain, unit,
                &(struct dot){.c = c,
                              .row = part->first_row + (uint32_t)row,
                              .col = part->first_col + (uint32_t)col});
    for (size_t place = 0, length = ordered_length(unit, end - first); place < length;) {
        const uint32_t number =
            part->first_block + (uint32_t)((first + place) / (size_t)unit->block);
        const uint8_t scale_a = gemm_scale(part, 0, row, first + place),
                      scale_b = gemm_scale(part, 1, col, first + place);

        for (int i = 0; i < unit->block; i++, place++) {
            const size_t k = first + ordered_product(unit, place);

            a[i] = k < end ? array_get(part->a, &unit->a, row, k) : 0;
            b[i] = k < end ? array_get(part->b, &unit->b, k, col) : 0;
        }
        chain_take(&chain,
                   (struct block){a, b, .random = block_random(unit, chain.key, number),
                                  .scales = {&scale_a, &scale_b, (size_t)unit->block}},
                   place >= length);
    }
    return chain.result;
}

int gemm_vector_bits(void)
{
#ifdef MFMASIM_SIMD
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return 512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return 256;
#endif
    return 0;
}

static bool run_panel_whole(const struct gemm *part, struct gemm_report *report)
{
    const struct format *out = &part->unit->out;

#ifdef MFMASIM_SIMD
    /* Wider vectors only add padding to a narrow panel. */
    const bool wide = gemm_vector_bits() == 512 &&
                      (part->vector_bits ? part->vector_bits == 512 : part->n > COL_STEP / 2);

    /* The kernels take K in pieces, and keep nothing but c between them. */
    if (part->first != TIER_SCALAR && gemm_vector_bits() && !unit_has_inner(part->unit))
        return wide ? panel_run_512(part, report) : panel_run_256(part, report);
#endif
    for (size_t row = 0; row < part->m; row++) {
        for (size_t col = 0; col < part->n; col++) {
            const uint64_t c = part->c.data ? array_get(part->c, out, row, col) : 0;

            array_set(part->d, out, row, col, scalar_element(part, row, col, 0, part->k, c));
        }
    }
    report->products[TIER_SCALAR] += part->m * part->n * part->k;
    return true;
}

/* Each run of a floating-point inner accumulator is a plain product, which a kernel can take. */
static bool run_panel_in_runs(const struct gemm *part, struct gemm_report *report)
{
    const struct mfmasim_unit *unit = part->unit, inner = unit_inner(unit);
    const size_t length = unit->promote == UNSET ? part->k : (size_t)unit->promote;
    struct gemm run = *part;

    run.unit = &inner;
    run.c = (array){0};
    run.d = (array){malloc(part->m * part->n * sizeof(uint64_t)), (ptrdiff_t)part->n, 1};

    const struct addition promotion = {&unit->out, &inner.out, part->d,   run.d,
                                       part->m,    part->n,    unit->nan, unit->promote_round,
                                       unit->ieee};
    bool ok = run.d.data != NULL;

    matrix_copy(&unit->out, part->d, part->c, part->m, part->n);
    for (size_t first = 0; ok && first < part->k; first += length) {
        const struct gemm depths = gemm_depths(&run, first, first + length);

        ok = run_panel_whole(&depths, report);
        if (ok)
            matrix_add(&promotion, 1);
    }
    free(run.d.data);
    return ok;
}

static bool run_panel(const struct gemm *part, struct gemm_report *report)
{
    const struct mfmasim_unit *unit = part->unit;
    const bool in_runs = part->first != TIER_SCALAR && unit_has_inner(unit) &&
                         unit->family != FAMILY_FIXED && !unit_is_stochastic(unit) &&
                         (unit->promote == UNSET || (size_t)unit->promote % gemm_step(unit) == 0);

    return in_runs ? run_panel_in_runs(part, report) : run_panel_whole(part, report);
}

/* Panels of even size, and at least one for each thread where D is large enough. */
static void choose_panel(const struct gemm *gemm, size_t threads, size_t *rows, size_t *cols)
{
    size_t down = pieces_of(gemm->m, PANEL_ROWS), across = pieces_of(gemm->n, PANEL_COLS);

    while (down * across % threads && down * across < 4 * threads) {
        const bool taller = gemm->m / down >= gemm->n / across;

        if (down < pieces_of(gemm->m, ROW_STEP) &&
            (taller || across == pieces_of(gemm->n, COL_STEP)))
            down++;
        else if (across < pieces_of(gemm->n, COL_STEP))
            across++;
        else
            break;
    }
    *rows = pieces_of(pieces_of(gemm->m, down), ROW_STEP) * ROW_STEP;
    *cols = pieces_of(pieces_of(gemm->n, across), COL_STEP) * COL_STEP;
}

struct panels {
    const struct gemm *gemm;
    size_t rows, cols, across;
    atomic_uint_least64_t products[TIERS];
    atomic_bool failed;
};

static void run_piece(void *context, size_t index)
{
    struct panels *all = context;
    const struct gemm part = gemm_part(all->gemm, index / all->across * all->rows,
                                       index % all->across * all->cols, all->rows, all->cols);
    struct gemm_report done = {{0}};

    if (!run_panel(&part, &done))
        all->failed = true;
    for (int tier = 0; tier < TIERS; tier++)
        all->products[tier] += done.products[tier];
}

bool gemm_run(const struct gemm *gemm, struct gemm_report *report)
{
    enum { PRODUCTS_A_THREAD = 1 << 19 }; /* fewer are done before a thread has started */
    const size_t threads = threads_for(gemm->threads, (double)gemm->m * (double)gemm->n *
                                                          (double)gemm->k / PRODUCTS_A_THREAD);
    struct panels all = {.gemm = gemm};

    if (!gemm->m || !gemm->n)
        return true;
    choose_panel(gemm, threads, &all.rows, &all.cols);
    all.across = pieces_of(gemm->n, all.cols);
    threads_run(threads, pieces_of(gemm->m, all.rows) * all.across, run_piece, &all);
    for (int tier = 0; report && tier < TIERS; tier++)
        report->products[tier] += all.products[tier];
    return !all.failed;
}
