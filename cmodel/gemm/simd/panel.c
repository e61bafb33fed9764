/* A panel goes through K a few hundred products at a time: it packs that much of A and B into
 * strips, and carries each tile's accumulators on as doubles. */
#include "gemm/panel.h"

#include <stdlib.h>
#include <string.h>

#include "gemm/simd/quick.h"
#include "gemm/threads.h"

enum { ALIGNMENT = 64, MOST_TILES = PANEL_ROWS / TILE_ROWS * (PANEL_COLS / TILE_COLS) };

enum { EXP_BYTES = sizeof(int32_t) + sizeof(int16_t) }; /* a value's `exp` and `distance` */

enum {
    ROOM_STEP = 16,         /* strips with room for a multiple of this depth stay aligned */
    SMALL_BYTES = 32 << 10, /* enough for an instruction on 16-bit inputs */
};

struct panel {
    const struct gemm *part;
    struct mfmasim_unit inner, promoter;
    struct kernels kernels;
    struct strip *a, b;
    size_t first, end; /* the depths in the strips, filled up to whole steps */
    size_t length;     /* of K, likewise */

    /* Tile after tile, column by column: c, and then any inner accumulator. */
    double *sums;
    size_t sums_a_tile;
    uint8_t *run_tier; /* the slowest that each has needed since its last promotion */
    struct gemm_report *report;
    bool small; /* it lies on the stack, and needs no prefetching */
};

/* A tile's place in the panel. */
struct place {
    size_t top, left;
    double *c;
    uint8_t *run_tier;
};

static struct tile tile_at(const struct panel *panel, struct place place, size_t k)
{
    const struct gemm *part = panel->part;

    return (struct tile){.row = part->first_row + (uint32_t)place.top,
                         .col = part->first_col + (uint32_t)place.left,
                         .block = part->first_block + (uint32_t)(k / (size_t)part->unit->block)};
}

static size_t value_size(const struct kernels *kernels)
{
    return kernels->doubles ? sizeof(double) : sizeof(float);
}

static struct strip strip_from(const struct panel *panel, struct strip strip, size_t width,
                               size_t k)
{
    const size_t skipped = (k - panel->first) * width;

    strip.value = (char *)strip.value + skipped * value_size(&panel->kernels);
    strip.exp = (int16_t *)strip.exp + skipped * (width == TILE_ROWS ? 2 : 1);
    strip.distance = (int16_t *)strip.distance + skipped;
    return strip;
}

/* Adds the depths from `first` to before `end` to `c`, and leaves the sums in `d`. Returns the tier
 * that did, or TIER_SCALAR if none would. */
static int run_kernels(const struct panel *panel, struct place place, size_t first, size_t end,
                       const double *c, double *d)
{
    const struct strip a = strip_from(panel, panel->a[place.top / TILE_ROWS], TILE_ROWS, first),
                       b = strip_from(panel, panel->b, TILE_COLS, first);
    struct tile tile = tile_at(panel, place, first);
    int tier = a.special || b.special ? TIER_SCALAR : (int)panel->part->first;

    tile.unit = &panel->inner;
    tile.a = &a;
    tile.b = &b;
    tile.doubles = panel->kernels.doubles;
    tile.depth = (int)(end - first);
    tile.c = c;
    tile.d = d;
    while (tier < TIER_SCALAR && !(panel->kernels.tier[tier] && panel->kernels.tier[tier](&tile)))
        tier++;
    return tier;
}

static bool run_promotion(const struct panel *panel, struct place place, size_t end)
{
    _Alignas(ALIGNMENT) double results[TILE_SIZE];
    struct tile tile = tile_at(panel, place, end - 1);

    tile.unit = &panel->promoter;
    tile.c = place.c;
    tile.d = results;
    if (!simd_promote(&tile, place.c + TILE_SIZE))
        return false;
    copy_tile(place.c, results);
    return true;
}

/* Counts these depths for `tier`, and gives them to the scalar model if they are its. */
static void settle(const struct panel *panel, struct place place, size_t first, size_t end,
                   int tier)
{
    const struct gemm *part = panel->part;
    const size_t rows = min_size(part->m - place.top, TILE_ROWS),
                 cols = min_size(part->n - place.left, TILE_COLS);

    end = min_size(end, part->k);
    panel->report->products[tier] += rows * cols * (end - first);
    for (size_t row = 0; tier == TIER_SCALAR && row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            double *c = &place.c[row * TILE_COLS + col];

            *c = value_of(&part->unit->out, scalar_element(part, place.top + row, place.left + col,
                                                           first, end, bits_of(part->unit, *c)));
        }
    }
}

/* A run can be longer or shorter than the strips. If no kernel takes some part of it, the scalar
 * model does all of it when it ends. */
static void run_with_inner(const struct panel *panel, struct place place)
{
    const struct mfmasim_unit *unit = panel->part->unit;
    const size_t span = unit->promote == UNSET || (size_t)unit->promote % gemm_step(unit)
                            ? panel->length
                            : (size_t)unit->promote;
    static _Alignas(ALIGNMENT) const double zeros[2 * TILE_SIZE];
    _Alignas(ALIGNMENT) double before[2 * TILE_SIZE];
    double *inner = place.c + TILE_SIZE;

    for (size_t start = panel->first / span * span; start < panel->end; start += span) {
        const size_t end = min_size(start + span, panel->length), stop = min_size(end, panel->end);
        int tier = start < panel->first ? *place.run_tier : TIER_QUICK;

        if (start >= panel->first) {
            tier = run_kernels(panel, place, start, stop, zeros, inner);
        } else if (tier < TIER_SCALAR) {
            memcpy(before, inner, (panel->sums_a_tile - TILE_SIZE) * sizeof *inner);
            tier = max_int(tier, run_kernels(panel, place, panel->first, stop, before, inner));
        }
        *place.run_tier = (uint8_t)tier;
        if (end <= panel->end)
            settle(panel, place, start, end,
                   tier < TIER_SCALAR && run_promotion(panel, place, end) ? tier : TIER_SCALAR);
    }
}

static void run_plainly(const struct panel *panel, struct place place)
{
    _Alignas(ALIGNMENT) double results[TILE_SIZE];
    const int tier = run_kernels(panel, place, panel->first, panel->end, place.c, results);

    if (tier < TIER_SCALAR)
        copy_tile(place.c, results);
    settle(panel, place, panel->first, panel->end, tier);
}

static void run_tile(const struct panel *panel, struct place place)
{
    if (panel->first == 0)
        tile_load(panel->part, place.top, place.left, place.c);
    if (unit_has_inner(panel->part->unit))
        run_with_inner(panel, place);
    else
        run_plainly(panel, place);
    if (panel->end == panel->length)
        tile_store(panel->part, place.top, place.left, place.c);
}

/* By the last element in each cache line, since the strip before has often fetched the first.
 * Inlined, as GCC drops a call that does nothing else. */
SPECIALISED void prefetch(array matrix, const struct format *format, size_t top, size_t bottom,
                          size_t left, size_t right)
{
    const size_t in_line = ALIGNMENT / (size_t)element_bytes(format);
    const size_t down = matrix.row_stride == 1 ? in_line : 1,
                 across = matrix.col_stride == 1 ? in_line : 1;

    for (size_t row = top; down * across > 1 && row < bottom; row += down) {
        for (size_t col = left; col < right; col += across)
            __builtin_prefetch(array_from(matrix, format, min_size(row + down, bottom) - 1,
                                          min_size(col + across, right) - 1)
                                   .data,
                               0, 2);
    }
}

/* Strips cut across the rows of a matrix, so the processor does not foresee them. Each tile asks
 * for its share of the next, and for the memory that it and the next tile will end in. */
SPECIALISED void prefetch_strips(const struct panel *panel, struct place place)
{
    const struct gemm *part = panel->part;
    const size_t next = place.left + TILE_COLS, k = panel->first + place.top;

    if (next < part->n)
        prefetch(part->b, &part->unit->b, k, min_size(k + TILE_ROWS, min_size(panel->end, part->k)),
                 next, min_size(next + TILE_COLS, part->n));
    else
        prefetch(part->a, &part->unit->a, place.top, min_size(place.top + TILE_ROWS, part->m),
                 panel->end, min_size(panel->end + MOST_DEPTH, part->k));
    if (panel->end == panel->length)
        prefetch(part->d, &part->unit->out, place.top, min_size(place.top + TILE_ROWS, part->m),
                 place.left, min_size(next, part->n));

    /* The sums have room for one tile more. */
    for (size_t i = 0; i < TILE_SIZE; i += ALIGNMENT / sizeof(double))
        __builtin_prefetch(place.c + panel->sums_a_tile + i, 0, 2);
}

static void run_depths(struct panel *panel)
{
    const struct gemm *part = panel->part;
    const struct gemm depths = gemm_depths(part, panel->first, panel->end);
    struct packing packing = {&part->unit->a,
                              part->unit->flush,
                              panel->kernels.doubles,
                              panel->kernels.exps,
                              TILE_ROWS,
                              (int)depths.k,
                              (int)pieces_of(panel->end - panel->first, DEPTH_STEP) * DEPTH_STEP,
                              &depths,
                              0};
    struct place place = {.c = panel->sums, .run_tier = panel->run_tier};

    for (size_t top = 0; top < part->m; top += TILE_ROWS)
        simd_pack(&packing, depths.a, top, part->m, &panel->a[top / TILE_ROWS]);
    packing.format = &part->unit->b;
    packing.width = TILE_COLS;
    packing.side = 1;
    for (place.left = 0; place.left < part->n; place.left += TILE_COLS) {
        simd_pack(&packing, array_transposed(depths.b), place.left, part->n, &panel->b);
        for (place.top = 0; place.top < part->m; place.top += TILE_ROWS, place.run_tier++) {
            if (!panel->small)
                prefetch_strips(panel, place);
            run_tile(panel, place);
            place.c += panel->sums_a_tile;
        }
    }
}

static char *place_strip(struct strip *strip, const struct kernels *kernels, size_t values,
                         char *memory)
{
    strip->value = memory;
    strip->exp = memory + values * value_size(kernels);
    strip->distance = (int32_t *)strip->exp + values;
    return (char *)strip->exp + (kernels->exps ? values * EXP_BYTES : 0);
}

bool PER_WIDTH(panel_run)(const struct gemm *part, struct gemm_report *report)
{
    const struct mfmasim_unit *unit = part->unit;
    const size_t step = gemm_step(unit), stride = MOST_DEPTH / step * step;
    struct strip strips[PANEL_ROWS / TILE_ROWS];
    uint8_t run_tier[MOST_TILES];
    struct panel panel = {.part = part,
                          .a = strips,
                          .run_tier = run_tier,
                          .inner = unit_inner(unit),
                          .promoter = unit_promoter(unit),
                          .kernels = PER_WIDTH(simd_kernels)(unit),
                          .length = pieces_of(part->k, step) * step,
                          .sums_a_tile = (size_t)(1 + inner_tiles(unit)) * TILE_SIZE,
                          .report = report};
    const size_t tile_rows = pieces_of(part->m, TILE_ROWS),
                 lines = tile_rows * TILE_ROWS + TILE_COLS;
    const size_t sums = (tile_rows * pieces_of(part->n, TILE_COLS) + 1) * panel.sums_a_tile;
    const size_t room = min_size(pieces_of(panel.length, ROOM_STEP) * ROOM_STEP, MOST_DEPTH);
    const size_t bytes =
        sums * sizeof(double) + lines * room * (value_size(&panel.kernels) + EXP_BYTES);
    _Alignas(ALIGNMENT) double nearby[SMALL_BYTES / sizeof(double)];

    panel.small = bytes <= sizeof nearby;
    panel.sums =
        panel.small ? nearby : aligned_alloc(ALIGNMENT, pieces_of(bytes, ALIGNMENT) * ALIGNMENT);
    if (!panel.sums)
        return false;

    const unsigned callers_mode = _mm_getcsr();
    char *next =
        place_strip(&panel.b, &panel.kernels, TILE_COLS * room, (char *)(panel.sums + sums));

    for (size_t i = 0; i < tile_rows; i++)
        next = place_strip(&panel.a[i], &panel.kernels, TILE_ROWS * room, next);
    _mm_setcsr(DEFAULT_MODE);
    for (; panel.first < panel.length; panel.first = panel.end) {
        panel.end = min_size(panel.first + stride, panel.length);
        run_depths(&panel);
    }
    _mm_setcsr(callers_mode);
    if (!panel.small)
        free(panel.sums);
    return true;
}
