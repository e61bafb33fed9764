/* A panel goes through K a few hundred products at a time: it packs that much of A and B into
 * strips, and carries each tile's accumulators on as doubles. */
#include "gemm/panel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "gemm/simd/quick.h"

enum { ALIGNMENT = 64 };

struct panel {
    const struct gemm *part;
    struct kernels kernels;
    size_t tile_rows, tile_cols;
    struct strip a[PANEL_ROWS / TILE_ROWS], b;
    double *sums; /* tile after tile, column by column */
    struct gemm_report *report;
};

static double value_of(const struct format *out, uint64_t bits)
{
    const uint32_t word = (uint32_t)bits;
    float value;

    if (!is_f32(out))
        return decode(out, bits);
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Every NaN that a block returns is the unit's own. */
static uint64_t bits_of(const struct mfmasim_unit *unit, double value)
{
    const float narrow = (float)value;
    unsigned events = 0;
    uint32_t word;

    if (isnan(value))
        return round_result(unit, NOT_A_NUMBER, (struct normal){0}, &events);
    if (unit->out.kind == FORMAT_INTEGER)
        return (uint32_t)(int32_t)value;
    if (!is_f32(&unit->out))
        return encode(&unit->out, value, ROUND_RNE, &events);
    memcpy(&word, &narrow, sizeof word);
    return word;
}

static double *sum_at(const struct panel *panel, size_t row, size_t col)
{
    return panel->sums + (col / TILE_COLS * panel->tile_rows * TILE_ROWS + row) * TILE_COLS +
           col % TILE_COLS;
}

static void run_scalar(const struct panel *panel, size_t top, size_t left, size_t first, size_t end)
{
    const struct gemm *part = panel->part;

    for (size_t row = top; row < min_size(top + TILE_ROWS, part->m); row++) {
        for (size_t col = left; col < min_size(left + TILE_COLS, part->n); col++) {
            double *sum = sum_at(panel, row, col);

            *sum = value_of(&part->unit->out,
                            scalar_element(part, row, col, first, end, bits_of(part->unit, *sum)));
        }
    }
}

static void run_tile(const struct panel *panel, struct tile tile, size_t top, size_t left,
                     size_t first, size_t end)
{
    const struct gemm *part = panel->part;
    _Alignas(ALIGNMENT) double results[TILE_SIZE];
    double *sums = sum_at(panel, top, left);
    int tier = tile.a->special || tile.b->special ? TIER_SCALAR : (int)part->first;

    tile.c = sums;
    tile.d = results;
    while (tier < TIER_SCALAR && !(panel->kernels.tier[tier] && panel->kernels.tier[tier](&tile)))
        tier++;
    if (tier == TIER_SCALAR)
        run_scalar(panel, top, left, first, end);
    else
        memcpy(sums, results, sizeof results);
    panel->report->products[tier] +=
        min_size(part->m - top, TILE_ROWS) * min_size(part->n - left, TILE_COLS) * (end - first);
}

static void run_depths(struct panel *panel, size_t first, size_t end)
{
    const struct gemm *part = panel->part;
    const struct mfmasim_unit *unit = part->unit;
    const struct gemm depths = gemm_depths(part, first, end);
    const int depth = (int)depths.k, step = (int)gemm_step(unit),
              whole = (depth + step - 1) / step * step;
    struct packing packing = {&unit->a,
                              unit->flush,
                              panel->kernels.doubles,
                              panel->kernels.exps,
                              TILE_ROWS,
                              depth,
                              (whole + DEPTH_STEP - 1) / DEPTH_STEP * DEPTH_STEP,
                              &depths,
                              0};

    for (size_t top = 0; top < part->m; top += TILE_ROWS)
        simd_pack(&packing, depths.a, top, (int)min_size(part->m - top, TILE_ROWS),
                  &panel->a[top / TILE_ROWS]);
    packing.format = &unit->b;
    packing.width = TILE_COLS;
    packing.side = 1;
    for (size_t left = 0; left < part->n; left += TILE_COLS) {
        simd_pack(&packing, array_transposed(depths.b), left,
                  (int)min_size(part->n - left, TILE_COLS), &panel->b);
        for (size_t top = 0; top < part->m; top += TILE_ROWS)
            run_tile(panel,
                     (struct tile){unit, &panel->a[top / TILE_ROWS], &panel->b, whole, NULL, NULL},
                     top, left, first, end);
    }
}

/* A whole row of a tile, to consecutive f32 or i32. False if it is not that simple. */
static bool store_row(const struct format *out, const double *sums, void *words)
{
    const doubles *values = (const doubles *)sums;

    if (out->kind == FORMAT_INTEGER) {
        for (int i = 0; i < TILE_COLS; i++)
            ((uint32_t *)words)[i] = (uint32_t)(int32_t)sums[i];
        return true;
    }

    const floats row[2] = {narrowed(values[0], values[1]), narrowed(values[2], values[3])};

    if (!is_f32(out) || any_negative((row[0] * 0 != 0) | (row[1] * 0 != 0)))
        return false;
    memcpy(words, row, sizeof row);
    return true;
}

static void transfer(const struct panel *panel, bool to_d)
{
    const struct gemm part = *panel->part;
    const struct format *out = &part.unit->out;

    for (size_t row = 0; row < part.m; row++) {
        for (size_t left = 0; left < part.n; left += TILE_COLS) {
            double *sum = sum_at(panel, row, left);

            if (to_d && part.d.col_stride == 1 && left + TILE_COLS <= part.n &&
                store_row(out, sum, array_from(part.d, out, row, left).data))
                continue;
            for (size_t col = left; col < min_size(left + TILE_COLS, part.n); col++, sum++) {
                if (to_d)
                    array_set(part.d, out, row, col, bits_of(part.unit, *sum));
                else
                    *sum = value_of(out, array_get(part.c, out, row, col));
            }
        }
    }
}

static char *place_strip(struct strip *strip, const struct kernels *kernels, size_t values,
                         char *memory)
{
    strip->value = memory;
    strip->exp = memory + values * sizeof(float);
    return memory + values * (kernels->doubles || kernels->exps ? sizeof(double) : sizeof(float));
}

bool PER_WIDTH(panel_run)(const struct gemm *part, struct gemm_report *report)
{
    struct panel panel = {.part = part,
                          .kernels = PER_WIDTH(simd_kernels)(part->unit),
                          .report = report,
                          .tile_rows = (part->m + TILE_ROWS - 1) / TILE_ROWS,
                          .tile_cols = (part->n + TILE_COLS - 1) / TILE_COLS};
    const size_t sums_size = panel.tile_rows * panel.tile_cols * TILE_SIZE * sizeof(double);
    const size_t lines = panel.tile_rows * TILE_ROWS + TILE_COLS, step = gemm_step(part->unit);
    const size_t stride = MOST_DEPTH / step * step;
    char *memory = aligned_alloc(ALIGNMENT, sums_size + lines * MOST_DEPTH * sizeof(double));

    if (!memory)
        return false;

    const unsigned callers_mode = _mm_getcsr();
    char *next =
        place_strip(&panel.b, &panel.kernels, (size_t)TILE_COLS * MOST_DEPTH, memory + sums_size);

    for (size_t i = 0; i < panel.tile_rows; i++)
        next = place_strip(&panel.a[i], &panel.kernels, (size_t)TILE_ROWS * MOST_DEPTH, next);
    _mm_setcsr(DEFAULT_MODE);
    panel.sums = memset(memory, 0, sums_size);
    if (part->c.data)
        transfer(&panel, false);
    for (size_t first = 0; first < part->k; first += stride)
        run_depths(&panel, first, min_size(first + stride, part->k));
    transfer(&panel, true);
    _mm_setcsr(callers_mode);
    free(memory);
    return true;
}
