/* An explained case on the RTL, as a waveform. */
#ifndef CLI_EXPLAIN_WAVE_H
#define CLI_EXPLAIN_WAVE_H

#include "teach/explain/explanation.h"

/* Sets *agrees to whether every checkpoint of the RTL equals the C model's. */
bool explain_wave(const struct explanation *explanation, const char *path, bool *agrees,
                  struct message *error);

#endif
