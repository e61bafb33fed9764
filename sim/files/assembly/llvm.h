/* LLVM's assembler and disassembler, in the newest version that is installed. */
#ifndef ASSEMBLY_LLVM_H
#define ASSEMBLY_LLVM_H

#include "base/process.h"

enum llvm_outcome { LLVM_DONE, LLVM_REFUSED, LLVM_MISSING };

/* *text is for the caller to free: the listing with its relocations, or else LLVM's complaints. */
enum llvm_outcome llvm_disassemble(const void *object, size_t size, const char *target,
                                   char **text);

/* The same for source text. `symbols` holds NAME=VALUE, ends in NULL, and may be NULL. */
enum llvm_outcome llvm_assemble(const char *source, const char *target, char *const *symbols,
                                char **text);

/* Ends the message, which names something, with the need for LLVM; returns false. */
bool llvm_is_needed(const char *target, struct message *error);

#endif
