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
    /* If they ask, two int16_t in each 32 bits: A's twice, ready to broadcast, and B's from the
     * left and the right half of the tile. */
    void *exp;

    /* With those: how far each is below max_exp, up to 255. A's byte is there twice, and so is each
     * pair of B's, so that a sum of the two covers two rows. */
    void *distance;

    int min_exp, max_exp; /* of the non-zero values */
    bool special; /* an infinity, a NaN or a value scaled beyond f32, which no kernel takes */
};

struct tile {
    const struct mfmasim_unit *unit;
    const struct strip *a, *b;
    bool doubles; /* what the strips hold */
    int depth;    /* whole blocks */

    /* TILE_ROWS rows of TILE_COLS values, aligned as vectors. Every result is a double exactly. */
    const double *c;
    double *d;

    uint32_t row, col, block; /* the first of each in the whole product, for stochastic rounding */
};

/* GCC makes a slow string instruction of a memcpy of this size. */
static inline void copy_tile(double *to, const double *from)
{
#pragma GCC unroll 24
    for (int i = 0; i < TILE_SIZE / DOUBLE_LANES; i++)
        ((doubles *)to)[i] = ((const doubles *)from)[i];
}

/* Fills in `d` and returns true, or returns false if it cannot vouch for every value. */
typedef bool kernel(const struct tile *tile);

struct kernels {
    kernel *tier[TIER_SCALAR]; /* NULL where the unit's widths allow none */
    bool doubles, exps;
};

/* For a unit with an inner accumulator, these are the kernels of its unit_inner(). */
struct kernels PER_WIDTH(simd_kernels)(const struct mfmasim_unit *unit);

/* How many tiles of doubles the inner accumulator takes. Its value is their sum. */
static inline int inner_tiles(const struct mfmasim_unit *unit)
{
    return unit->family == FAMILY_FIXED ? 2 : unit_has_inner(unit);
}

/* A kernel that adds an inner accumulator to `c`. The tile has no strips, its unit is the
 * unit_promoter(), and its block is the run's last. */
#define simd_promote PER_WIDTH(promote)
bool simd_promote(const struct tile *tile, const double *inner);

/* The rows of `matrix` from `first_line` on, `depth` deep, cut or filled up with +0 to `width`
 * lines and `room` deep. */
struct packing {
    const struct format *format;
    bool flush, doubles, exps;
    int width, depth, room;
    const struct gemm
        *part; /* these depths alone: for its unit's order and widening, and its scales */
    int side;
};

#define simd_pack PER_WIDTH(pack)
void simd_pack(const struct packing *packing, array matrix, size_t first_line, size_t all_lines,
               struct strip *strip);

/* Between patterns of `out` and doubles, and between the tile at (top, left) and C or D. */
#define value_of PER_WIDTH(value_of)
#define bits_of PER_WIDTH(bits_of)
#define tile_load PER_WIDTH(tile_load)
#define tile_store PER_WIDTH(tile_store)
double value_of(const struct format *out, uint64_t bits);
uint64_t bits_of(const struct mfmasim_unit *unit, double value);
void tile_load(const struct gemm *part, size_t top, size_t left, double *values);
void tile_store(const struct gemm *part, size_t top, size_t left, const double *values);

#endif
