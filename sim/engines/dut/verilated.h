/* Reads what Verilator wrote for a design. */
#ifndef DUT_VERILATED_H
#define DUT_VERILATED_H

#include "engines/verilator/sources.h"

/* Adds the folder's C++, and an adapter for its ports. Claims the design's files as inputs. */
bool verilated_read(struct sources *sources, const char *folder, struct message *error);

#endif
