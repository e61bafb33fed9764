/* What the GEMM driver and the SIMD kernels exchange. */
#ifndef SIMD_TILE_H
#define SIMD_TILE_H

#include "gemm/gemm.h"
#include "gemm/simd/vector.h"

enum {
    TILE_ROWS = 6,
    TILE_COLS = 2 * FLOAT_LANES,
    TILE_SIZE = TILE_ROWS * TILE_COLS,
    MOST_DEPTH = 4096 / TILE_COLS, /* so that B's strip stays in the first-level cache */
    DEPTH_STEP = 8,                /* a strip this deep is whole vectors */
};

enum { ZERO_EXP = -2000 }; /* a zero's in a strip: it keeps any product of it out of a maximum */

/* Decoded rows of A or columns of B, a tile wide. Line x at depth k is at [k * width + x]. */
struct strip {
    void *value; /* floats, after any flush and scale; doubles if the kernels ask for them */
    void *exp;   /* if they ask: B's as int16_t, A's twice in a uint32_t, ready to broadcast */
    int min_exp, max_exp; /* of the non-zero values */
    bool special; /* an infinity, a NaN or a value scaled beyond f32, which no kernel takes */
};

struct tile {
    const struct mfmasim_unit *unit;
    const struct strip *a, *b;
    int depth; /* whole blocks */

    /* TILE_ROWS rows of TILE_COLS values, aligned as vectors. Every result is a double exactly. */
    const double *c;
    double *d;
};

/* Fills in `d` and returns true, or returns false if it cannot vouch for every value. */
typedef bool kernel(const struct tile *tile);

struct kernels {
    kernel *tier[TIER_SCALAR]; /* NULL where the unit's widths allow none */
    bool doubles, exps;
};

struct kernels PER_WIDTH(simd_kernels)(const struct mfmasim_unit *unit);

/* `lines` rows of `matrix` from `first_line` on, `depth` deep, filled up with +0 to `width` lines
 * and `room` deep. */
struct packing {
    const struct format *format;
    bool flush, doubles, exps;
    int width, depth, room;
    const struct gemm
        *part; /* these depths alone: for its unit's order and widening, and its scales */
    int side;
};

#define simd_pack PER_WIDTH(pack)
void simd_pack(const struct packing *packing, array matrix, size_t first_line, int lines,
               struct strip *strip);

#endif
