/* Ctrl-C and SIGTERM end the program within a second, unless it has a waveform to close. They stop
 * the tools that it started, and remove its unfinished files, so that the old ones stay. */
#ifndef BASE_INTERRUPT_H
#define BASE_INTERRUPT_H

#include <stdbool.h>

void interrupt_watch(void);

/* From now on the program gets time to notice an interrupt, close its waveform, and call
 * interrupt_end: half a second, or more if it needs the processor for longer. */
void interrupt_grant_grace(void);

bool interrupted(void);
_Noreturn void interrupt_end(void);

/* The end waits for what happens between these two, which must be brief. They nest. */
void interrupt_hold(void);
void interrupt_release(void);

/* The end removes the file, until it is spared. `path` is kept, not copied. */
void interrupt_doom(const char *path);
void interrupt_spare(const char *path);

#endif
