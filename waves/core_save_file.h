/* The GTKWave save file of a matrix core. */
#ifndef WAVES_CORE_SAVE_FILE_H
#define WAVES_CORE_SAVE_FILE_H

#include <stdio.h>

#include "tables/isa.h"

/* Shows mfma_core_view's signals, in the order in which an instruction meets them. */
void core_save_file_write(FILE *file, const struct mfmasim_isa *isa, bool with_model);

#endif
