/* From a line of LLVM's assembly to a legal instruction word. */
#ifndef ISA_ASSEMBLE_H
#define ISA_ASSEMBLE_H

#include "isa/operation.h"

/* On success `message` is empty, or warns of a modifier that the instruction ignores. */
bool assemble(const struct mfmasim_isa *isa, const char *line, struct encoding *code,
              struct message *message);

#endif
