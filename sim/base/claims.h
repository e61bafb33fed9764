/* No command overwrites a file that it reads. Readers and writers claim their paths, in either
 * order, and the second claim on one file fails. Any thread may call these. */
#ifndef BASE_CLAIMS_H
#define BASE_CLAIMS_H

#include "tables/message.h"

/* "-" is standard input, which may be a file. */
bool claim_input(const char *path, struct message *error);
bool claim_output(const char *path, struct message *error);

/* If the two name one file, it is the command's job to update it. Either may be NULL. */
void claim_update(const char *input, const char *output);

#endif
