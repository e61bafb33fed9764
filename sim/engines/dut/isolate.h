/* Runs a design in a child process, where it may print, stop, crash or loop without harm. */
#ifndef DUT_ISOLATE_H
#define DUT_ISOLATE_H

#include <stddef.h>

#include "tables/message.h"

/* Zeroed memory that the child writes and the parent reads. */
void *shared_allocate(size_t size);
void shared_free(void *memory, size_t size);

/* False unless `work` returned, with what the design did instead; then *at_fault tells a design's
 * doing from the system's. What it prints goes to standard error. */
bool isolate(void (*work)(void *context), void *context, bool *at_fault, struct message *error);

/* Work that spends seconds of processor time without calling this is in an endless loop. */
void isolate_heartbeat(void);

#endif
