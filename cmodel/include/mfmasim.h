/* libmfmasim: bit- and cycle-accurate models of GPU matrix units.
 *
 * Numbers cross this interface as bit patterns in the low bits of a uint64_t.
 * The library has no global state, never prints and never exits. A unit does
 * not change once created, so threads may share it; any other handle belongs
 * to one thread at a time. Every `destroy` accepts NULL. */
#ifndef MFMASIM_H
#define MFMASIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define MFMASIM_API __attribute__((visibility("default")))
#else
#define MFMASIM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mfmasim_status {
    MFMASIM_OK = 0,
    MFMASIM_INVALID = 1, /* an argument is unknown, out of range or too wide */
    MFMASIM_NO_MEMORY = 2
} mfmasim_status;

/* The version of this header, and that of the library in use. */
#define MFMASIM_VERSION "0.1.0"
MFMASIM_API const char *mfmasim_version(void);

/* ---- Formats ---- */

typedef struct mfmasim_format mfmasim_format;

/* `name` is "f16", "e4m3", "ieee-e8m10" and so on. On failure *format is NULL and the cause is
 * written to `message`, which may be NULL if `message_size` is 0. Threads may share a format. */
MFMASIM_API mfmasim_status mfmasim_format_create(const char *name, mfmasim_format **format,
                                                 char *message, size_t message_size);
MFMASIM_API void mfmasim_format_destroy(mfmasim_format *format);

MFMASIM_API const char *mfmasim_format_name(const mfmasim_format *format);

/* From the top, a pattern is a sign, an exponent, a fraction, and bits that units ignore. An
 * integer is two's complement, and has no exponent. */
typedef enum mfmasim_field {
    MFMASIM_BITS = 0, /* in all */
    MFMASIM_EXPONENT_BITS = 1,
    MFMASIM_FRACTION_BITS = 2,
    MFMASIM_IGNORED_BITS = 3,
    MFMASIM_BIAS = 4,
    MFMASIM_HAS_INFINITY = 5, /* these three are 0 or 1 */
    MFMASIM_HAS_NAN = 6,
    MFMASIM_HAS_MINUS_ZERO = 7
} mfmasim_field;

/* -1 for a field that this version does not know. */
MFMASIM_API int32_t mfmasim_format_field(const mfmasim_format *format, mfmasim_field field);

typedef enum mfmasim_rounding {
    MFMASIM_RNE = 0, /* nearest, ties to even */
    MFMASIM_RNA = 1, /* nearest, ties away from zero */
    MFMASIM_RZ = 2,  /* toward zero */
    MFMASIM_RD = 3,  /* toward minus infinity */
    MFMASIM_RU = 4,  /* toward plus infinity */
    MFMASIM_RO = 5   /* the odd neighbour, if inexact */
} mfmasim_rounding;

/* Elements whose value changed in a conversion. Each is counted once. */
typedef struct mfmasim_changes {
    uint64_t rounded, overflowed, vanished;
} mfmasim_changes;

/* Converts `count` consecutive elements by value, with mfmasim_encode's rules for range. An element
 * is the smallest of uint8_t, uint16_t, uint32_t and uint64_t that holds its format, so arrays of
 * float and double are "f32" and "f64". The arrays do not overlap. `changes` may be NULL. */
MFMASIM_API mfmasim_status mfmasim_convert(const mfmasim_format *from, const void *source,
                                           const mfmasim_format *to, void *target, size_t count,
                                           mfmasim_rounding rounding, mfmasim_changes *changes);

/* Converts `rows` consecutive rows of k elements by the OCP Microscaling rule. `scales` gets an
 * E8M0 byte for every `scale_block` elements of each row, the last of which may be fewer.
 * MFMASIM_INVALID if `scale_block` is 0 or `to` is an integer format. */
MFMASIM_API mfmasim_status mfmasim_quantise(const mfmasim_format *from, const void *source,
                                            const mfmasim_format *to, void *target, uint8_t *scales,
                                            size_t rows, size_t k, uint32_t scale_block,
                                            mfmasim_rounding rounding, mfmasim_changes *changes);

/* ---- Units: the rule by which one kind of hardware computes a dot product ---- */

typedef struct mfmasim_unit mfmasim_unit;

typedef enum mfmasim_operand {
    MFMASIM_A = 0,
    MFMASIM_B = 1,
    MFMASIM_C = 2 /* the accumulator, and the result */
} mfmasim_operand;

/* The name of preset `index`, counted from 0; NULL past the last. */
MFMASIM_API const char *mfmasim_preset_name(size_t index);

/* `name` is a preset ("cdna3.f16") or a variation ("cdna3.f16,align_bits=30").
 * Failure is reported as by mfmasim_format_create. */
MFMASIM_API mfmasim_status mfmasim_unit_create(const char *name, mfmasim_unit **unit, char *message,
                                               size_t message_size);
MFMASIM_API void mfmasim_unit_destroy(mfmasim_unit *unit);

/* The canonical name: the preset, then the keys that differ from it. */
MFMASIM_API const char *mfmasim_unit_name(const mfmasim_unit *unit);

/* Products in one block. */
MFMASIM_API uint32_t mfmasim_unit_block(const mfmasim_unit *unit);

/* Clocks from a block's transfer into the pipeline to its result's transfer out. */
MFMASIM_API uint32_t mfmasim_unit_latency(const mfmasim_unit *unit);

/* An operand's format, which lasts as long as `unit`. */
MFMASIM_API const mfmasim_format *mfmasim_unit_format(const mfmasim_unit *unit,
                                                      mfmasim_operand operand);

/* Width of an operand's bit pattern. */
MFMASIM_API uint32_t mfmasim_unit_bits(const mfmasim_unit *unit, mfmasim_operand operand);

/* The value of a bit pattern as the unit reads it, so without the low 13 bits
 * of xf32 and tf32. Every format converts to double exactly. */
MFMASIM_API double mfmasim_decode(const mfmasim_unit *unit, mfmasim_operand operand, uint64_t bits);

/* The pattern nearest to `value`, ties to even. Out of range gives infinity, or
 * NaN in a format without one; one with neither saturates and takes NaN as 0.
 * xf32 and tf32 are rounded to the f32 that stores them: truncating is the unit's work. */
MFMASIM_API uint64_t mfmasim_encode(const mfmasim_unit *unit, mfmasim_operand operand,
                                    double value);

/* *d = c + a[0]*b[0] + ... + a[k-1]*b[k-1], block after block.
 * MFMASIM_INVALID if k is 0 or a pattern is wider than its operand. */
MFMASIM_API mfmasim_status mfmasim_dot(const mfmasim_unit *unit, const uint64_t *a,
                                       const uint64_t *b, size_t k, uint64_t c, uint64_t *d);

/* Products that share one scale of A and one of B; 0 if the unit takes no scales. */
MFMASIM_API uint32_t mfmasim_unit_scale_block(const mfmasim_unit *unit);

/* The same dot product with block scales. A scale is an E8M0 byte s, worth 2^(s - 127), and 0xff is
 * NaN. Each side has one for every scale block of the k products, the last of which may be short,
 * or is NULL for 1 throughout. Also MFMASIM_INVALID if the unit takes no scales and is given some.
 */
MFMASIM_API mfmasim_status mfmasim_dot_scaled(const mfmasim_unit *unit, const uint64_t *a,
                                              const uint64_t *b, const uint8_t *a_scales,
                                              const uint8_t *b_scales, size_t k, uint64_t c,
                                              uint64_t *d);

/* Element (i, j) of a matrix is data[i * row_stride + j * col_stride]. Its type is the smallest of
 * uint8_t, uint16_t, uint32_t and uint64_t that holds the operand; higher bits are ignored. */
typedef struct mfmasim_array {
    void *data;
    ptrdiff_t row_stride, col_stride;
} mfmasim_array;

/* D (m x n) = A (m x k) * B (k x n) + C, each element as by mfmasim_dot. Only D is written. `c` may
 * be NULL for +0, or be `d` itself; D overlaps nothing in any other way. `threads` of 0 means one a
 * core. No result depends on the threads, the processor or its floating-point mode.
 * MFMASIM_INVALID if k is 0 or `threads` is above 1024. */
MFMASIM_API mfmasim_status mfmasim_gemm(const mfmasim_unit *unit, size_t m, size_t n, size_t k,
                                        const mfmasim_array *a, const mfmasim_array *b,
                                        const mfmasim_array *c, const mfmasim_array *d,
                                        uint32_t threads);

/* ---- Plans: how a GPU kernel builds a product out of a unit's ---- */

typedef struct mfmasim_plan mfmasim_plan;

typedef enum mfmasim_option {
    MFMASIM_THREADS = 0,  /* default 0: one a core */
    MFMASIM_SPLIT_K = 1,  /* slices of K, whose results are added in order; C starts the first */
    MFMASIM_PROMOTE = 2,  /* products between promotions into an f32 accumulator; 0: none */
    MFMASIM_C_LAST = 3,   /* 1: C is added to the finished sum */
    MFMASIM_FIRST_ROW = 4 /* rows of a batch before this product, for stochastic rounding */
} mfmasim_option;

/* A plan that does as mfmasim_gemm does. It keeps its own copy of `unit`. */
MFMASIM_API mfmasim_status mfmasim_plan_create(const mfmasim_unit *unit, mfmasim_plan **plan);
MFMASIM_API void mfmasim_plan_destroy(mfmasim_plan *plan);

/* A value that is refused leaves the plan as it was, and the cause in `message`. */
MFMASIM_API mfmasim_status mfmasim_plan_set(mfmasim_plan *plan, mfmasim_option option,
                                            uint64_t value, char *message, size_t message_size);

/* Has the finished sums converted to `format`, which is then that of D. */
MFMASIM_API mfmasim_status mfmasim_plan_cast(mfmasim_plan *plan, const mfmasim_format *format,
                                             mfmasim_rounding rounding);

typedef enum mfmasim_scale_type {
    MFMASIM_SCALE_E8M0 = 0, /* uint8_t, for a unit with scale_block: m x ceil(k / scale_block) for
                               A, and ceil(k / scale_block) x n for B */
    MFMASIM_SCALE_F32 =
        1 /* float: one for each block of A or B, which may be a whole row, column or matrix */
} mfmasim_scale_type;

/* Gives A or B scales of one type, or with NULL takes them away; without any they are 1. Their data
 * is read, and their shape checked, by each mfmasim_plan_run. The manual has the arithmetic. */
MFMASIM_API mfmasim_status mfmasim_plan_scale(mfmasim_plan *plan, mfmasim_operand operand,
                                              mfmasim_scale_type type, const mfmasim_array *scales,
                                              size_t rows, size_t cols, char *message,
                                              size_t message_size);

/* The format of C and, without a cast, of D: the unit's, or f32 with promotion or f32 scales. */
MFMASIM_API const mfmasim_format *mfmasim_plan_sum_format(const mfmasim_plan *plan);

/* As mfmasim_gemm. `changes`, which may be NULL, gets those of the cast. */
MFMASIM_API mfmasim_status mfmasim_plan_run(const mfmasim_plan *plan, size_t m, size_t n, size_t k,
                                            const mfmasim_array *a, const mfmasim_array *b,
                                            const mfmasim_array *c, const mfmasim_array *d,
                                            mfmasim_changes *changes, char *message,
                                            size_t message_size);

/* ---- Pipelines: a unit clock by clock, with the ports of the RTL's mfma_dot ---- */

typedef struct mfmasim_pipeline mfmasim_pipeline;

typedef struct mfmasim_pins {
    /* Inputs. `a` and `b` hold one block each and are read only on a transfer;
     * bits above an operand's width are ignored. */
    bool rst_ni, valid_i, ready_i;
    const uint64_t *a_i, *b_i;
    uint64_t c_i;

    /* Outputs. `d_o` is 0 unless `valid_o`. */
    bool ready_o, valid_o;
    uint64_t d_o;
} mfmasim_pins;

/* An empty pipeline. It keeps its own copy of `unit`. The pins have no way to end a row or to give
 * random bits, so with every unit a block is a whole row, and gives what mfmasim_dot would. Like
 * the RTL, it leaves the reordering of `order=pairs` to the caller. */
MFMASIM_API mfmasim_status mfmasim_pipeline_create(const mfmasim_unit *unit,
                                                   mfmasim_pipeline **pipeline);
MFMASIM_API void mfmasim_pipeline_destroy(mfmasim_pipeline *pipeline);

/* Sets the outputs from the inputs as they stand, without a clock edge. */
MFMASIM_API void mfmasim_pipeline_settle(const mfmasim_pipeline *pipeline, mfmasim_pins *pins);

/* One clock: settles, then takes the rising edge. The outputs are left as that
 * edge sampled them, so valid && ready tells whether a transfer took place. */
MFMASIM_API void mfmasim_pipeline_step(mfmasim_pipeline *pipeline, mfmasim_pins *pins);

/* The same, with the two scales of the block that is offered. A unit without scales ignores them.
 */
MFMASIM_API void mfmasim_pipeline_step_scaled(mfmasim_pipeline *pipeline, mfmasim_pins *pins,
                                              uint8_t a_scale, uint8_t b_scale);

/* ---- Instructions: one architecture's matrix core, without timing ---- */

typedef struct mfmasim_isa mfmasim_isa;

/* word[n] is register vn, and word[256 + n] is an. Each has 64 lanes. */
typedef struct mfmasim_registers {
    uint32_t word[512][64];
} mfmasim_registers;

typedef enum mfmasim_matrix {
    MFMASIM_MATRIX_A = 0, /* of a sparse form: the stored values, k / 2 a row */
    MFMASIM_MATRIX_B = 1,
    MFMASIM_MATRIX_C = 2,
    MFMASIM_MATRIX_D = 3,
    MFMASIM_MATRIX_INDEX = 4, /* of a sparse form: each stored value's place in its four, 0 to 3 */
    MFMASIM_MATRIX_SCALE_A = 5, /* of a scaled form: k / 32 E8M0 bytes for each row of A */
    MFMASIM_MATRIX_SCALE_B = 6  /* and for each column of B */
} mfmasim_matrix;

/* Bits of the MODE register. */
#define MFMASIM_FP16_OVFL 1U /* CDNA3 and CDNA4 saturate their f32 and i32 results */

/* `name` is "cdna1" to "cdna4", a device or a compiler target. Failure is reported as by
 * mfmasim_unit_create. Threads may share an isa. */
MFMASIM_API mfmasim_status mfmasim_isa_create(const char *name, mfmasim_isa **isa, char *message,
                                              size_t message_size);
MFMASIM_API void mfmasim_isa_destroy(mfmasim_isa *isa);

/* The instruction word of one line of LLVM's assembly, with its first 32 bits in the low half.
 * `message` gets the cause of a failure, or a warning, or is left empty. */
MFMASIM_API mfmasim_status mfmasim_assemble(const mfmasim_isa *isa, const char *line,
                                            uint64_t *word, char *message, size_t message_size);

/* The unit of a matrix instruction, which lasts as long as `isa`; NULL for any other word. */
MFMASIM_API const mfmasim_unit *mfmasim_instruction_unit(const mfmasim_isa *isa, uint64_t word);

/* Sets `shape` to a matrix's blocks, rows and columns. MFMASIM_INVALID if the word has no such
 * matrix. */
MFMASIM_API mfmasim_status mfmasim_matrix_shape(const mfmasim_isa *isa, uint64_t word,
                                                mfmasim_matrix matrix, size_t shape[3]);

/* These two move a matrix between an array and the registers that the instruction names for it.
 * The array is in the order [block][row][column], and `count` must be its size. The index is in the
 * set that the instruction reads, and a scale in the byte; no other modifier moves anything. */
MFMASIM_API mfmasim_status mfmasim_pack(const mfmasim_isa *isa, uint64_t word,
                                        mfmasim_matrix matrix, const uint64_t *elements,
                                        size_t count, mfmasim_registers *registers);
MFMASIM_API mfmasim_status mfmasim_unpack(const mfmasim_isa *isa, uint64_t word,
                                          mfmasim_matrix matrix, uint64_t *elements, size_t count,
                                          const mfmasim_registers *registers);

/* Carries out one instruction to its end. MFMASIM_INVALID if the word is illegal. */
MFMASIM_API mfmasim_status mfmasim_execute(const mfmasim_isa *isa, uint64_t word, uint32_t mode,
                                           mfmasim_registers *registers);

/* The calls above refuse CDNA4's scaled forms, which have 128 bits. Their twins below take any
 * instruction as two words, the first 64 bits in words[0]. A shorter one has 0 in words[1]. */
MFMASIM_API mfmasim_status mfmasim_assemble128(const mfmasim_isa *isa, const char *line,
                                               uint64_t words[2], char *message,
                                               size_t message_size);
MFMASIM_API const mfmasim_unit *mfmasim_instruction_unit128(const mfmasim_isa *isa,
                                                            const uint64_t words[2]);
MFMASIM_API mfmasim_status mfmasim_matrix_shape128(const mfmasim_isa *isa, const uint64_t words[2],
                                                   mfmasim_matrix matrix, size_t shape[3]);
MFMASIM_API mfmasim_status mfmasim_pack128(const mfmasim_isa *isa, const uint64_t words[2],
                                           mfmasim_matrix matrix, const uint64_t *elements,
                                           size_t count, mfmasim_registers *registers);
MFMASIM_API mfmasim_status mfmasim_unpack128(const mfmasim_isa *isa, const uint64_t words[2],
                                             mfmasim_matrix matrix, uint64_t *elements,
                                             size_t count, const mfmasim_registers *registers);
MFMASIM_API mfmasim_status mfmasim_execute128(const mfmasim_isa *isa, const uint64_t words[2],
                                              uint32_t mode, mfmasim_registers *registers);

/* ---- Cores: a matrix core clock by clock, with the ports of the RTL's mfma_core ---- */

typedef struct mfmasim_core mfmasim_core;

typedef struct mfmasim_core_pins {
    /* Inputs. */
    bool valid_i;
    uint64_t word_i;
    uint32_t mode_i;

    /* Outputs. */
    bool ready_o, illegal_o, idle_o;
} mfmasim_core_pins;

/* An idle core whose registers are zero. `isa` must outlive it. */
MFMASIM_API mfmasim_status mfmasim_core_create(const mfmasim_isa *isa, mfmasim_core **core);
MFMASIM_API void mfmasim_core_destroy(mfmasim_core *core);

/* The core's own registers, to read or change between clocks. */
MFMASIM_API mfmasim_registers *mfmasim_core_registers(mfmasim_core *core);

/* One clock, with the outputs left as its rising edge sampled them. */
MFMASIM_API void mfmasim_core_step(mfmasim_core *core, mfmasim_core_pins *pins);

/* Steps the core until an instruction has issued, offering the two words of a scaled form one after
 * the other. Returns the clocks that this took, or 0 if the instruction is illegal. */
MFMASIM_API uint32_t mfmasim_core_issue128(mfmasim_core *core, const uint64_t words[2],
                                           uint32_t mode);

#ifdef __cplusplus
}
#endif

#endif
