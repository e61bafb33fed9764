/* Cuts D into panels and gives them to threads. K is never split, so no result depends on either.
 */
#include "gemm/gemm.h"

#ifdef _OPENMP
#include <omp.h>
#endif

#include "arith/dot.h"
#include "gemm/panel.h"

uint64_t scalar_element(const struct gemm *part, size_t row, size_t col, size_t first, size_t end,
                        uint64_t c)
{
    const struct mfmasim_unit *unit = part->unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
    struct record record;

    for (size_t k = first; k < end;) {
        for (int i = 0; i < unit->block; i++, k++) {
            a[i] = k < end ? array_get(part->a, &unit->a, row, k) : 0;
            b[i] = k < end ? array_get(part->b, &unit->b, k, col) : 0;
        }
        c = dot_block(unit, a, b, c, &record);
    }
    return c;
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

static bool run_panel(const struct gemm *part, struct gemm_report *report)
{
    const struct format *out = &part->unit->out;

#ifdef MFMASIM_SIMD
    /* Wider vectors only add padding to a narrow panel. */
    const bool wide = gemm_vector_bits() == 512 &&
                      (part->vector_bits ? part->vector_bits == 512 : part->n > COL_STEP / 2);

    if (part->first != TIER_SCALAR && gemm_vector_bits())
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

static size_t pieces(size_t size, size_t piece)
{
    return (size + piece - 1) / piece;
}

static size_t thread_count(const struct gemm *gemm)
{
#ifdef _OPENMP
    enum { PRODUCTS_A_THREAD = 1 << 16 }; /* fewer are done before a thread has started */
    const size_t wanted = (size_t)(gemm->threads ? gemm->threads : omp_get_max_threads());
    const double useful =
        1 + (double)gemm->m * (double)gemm->n * (double)gemm->k / PRODUCTS_A_THREAD;

    return useful < (double)wanted ? (size_t)useful : wanted;
#else
    (void)gemm;
    return 1;
#endif
}

/* Panels of even size, and at least one for each thread where D is large enough. */
static void choose_panel(const struct gemm *gemm, size_t threads, size_t *rows, size_t *cols)
{
    size_t down = pieces(gemm->m, PANEL_ROWS), across = pieces(gemm->n, PANEL_COLS);

    while (down * across % threads && down * across < 4 * threads) {
        const bool taller = gemm->m / down >= gemm->n / across;

        if (down < pieces(gemm->m, ROW_STEP) && (taller || across == pieces(gemm->n, COL_STEP)))
            down++;
        else if (across < pieces(gemm->n, COL_STEP))
            across++;
        else
            break;
    }
    *rows = pieces(pieces(gemm->m, down), ROW_STEP) * ROW_STEP;
    *cols = pieces(pieces(gemm->n, across), COL_STEP) * COL_STEP;
}

static struct gemm part_of(const struct gemm *gemm, size_t top, size_t left, size_t rows,
                           size_t cols)
{
    const struct mfmasim_unit *unit = gemm->unit;
    struct gemm part = *gemm;

    part.m = gemm->m - top < rows ? gemm->m - top : rows;
    part.n = gemm->n - left < cols ? gemm->n - left : cols;
    part.a = array_from(gemm->a, &unit->a, top, 0);
    part.b = array_from(gemm->b, &unit->b, 0, left);
    if (gemm->c.data)
        part.c = array_from(gemm->c, &unit->out, top, left);
    part.d = array_from(gemm->d, &unit->out, top, left);
    return part;
}

bool gemm_run(const struct gemm *gemm, struct gemm_report *report)
{
    const size_t threads = thread_count(gemm);
    uint64_t products[TIERS] = {0};
    size_t rows = 1, cols = 1;
    struct gemm_report unwanted = {{0}};
    bool ok = true;

    if (!report)
        report = &unwanted;
    if (gemm->m && gemm->n)
        choose_panel(gemm, threads, &rows, &cols);

    const size_t across = pieces(gemm->n, cols), panels = pieces(gemm->m, rows) * across;

    if (panels == 1) /* a team of threads costs more than a matrix instruction does */
        return run_panel(gemm, report);

#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(&& : ok) reduction(+ : products[ : TIERS])
#endif
    for (size_t i = 0; i < panels; i++) {
        const struct gemm part = part_of(gemm, i / across * rows, i % across * cols, rows, cols);
        struct gemm_report done = {{0}};

        ok = run_panel(&part, &done) && ok;
        for (int tier = 0; tier < TIERS; tier++)
            products[tier] += done.products[tier];
    }
    for (int tier = 0; tier < TIERS; tier++)
        report->products[tier] += products[tier];
    return ok;
}
