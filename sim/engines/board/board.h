/* A unit on an FPGA, behind the UART harness of rtl/fpga (docs/board.md). */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "engines/subject.h"

enum { BOARD_DEFAULT_BAUD = 1000000 };

/* Asks the board what it holds, and refuses one with other formats or another block. A `baud` of 0
 * is the default, and a unit's block of 0 takes the board's. NULL on failure. */
struct subject *board_open(const char *device, int baud, const struct mfmasim_unit *unit,
                           struct message *error);

#endif
