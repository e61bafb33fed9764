/* The parts of a stand-alone folder (docs/export.md). Each adds its files to a bundle, and
 * bundle_write puts them on disk. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "explore/export/bundle.h"
#include "files/memh.h"

/* Whether its top is mfma_unit rather than mfma_dot. */
static inline bool export_streams(const struct mfmasim_unit *unit)
{
    return memh_count(unit) > MEMH_DOT_FILES;
}

/* The design alone: a top with the unit's parameters as its defaults, the modules under it, and
 * files.f. A NULL `rtl_folder` is the built-in RTL. */
bool export_design(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                   struct message *error);

/* The `define lines that give a wrapper or the testbench the unit's sizes. */
void export_macros(FILE *file, const struct mfmasim_unit *unit);

struct bench {
    uint64_t seed, random_cases;
    uint64_t built_in_cases, blocks; /* counted by export_bench */
};

/* mfma_dot_tb.sv and its $readmemh files. */
bool export_bench(struct bundle *bundle, const struct mfmasim_unit *unit, struct bench *bench,
                  struct message *error);

/* The wrappers of rtl/fpga, sized for the unit, board.f, and the HX8K's pins and Makefile. */
bool export_board(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                  struct message *error);

enum bench_tool { IN_ICARUS, IN_VERILATOR };

/* TOP.core, for a bundle that already holds the design and its testbench. */
void export_fusesoc(struct bundle *bundle, const char *top, const char *bench, enum bench_tool tool,
                    const char *description);

void export_readme(struct bundle *bundle, const struct mfmasim_unit *unit,
                   const struct bench *bench, bool for_board);

/* A HIP or CUDA program that fills in rows with a GPU's own instruction, and its README. */
bool export_gpu(struct bundle *bundle, const struct mfmasim_unit *unit, struct message *error);

#endif
