/* Writing JSON without a library, which the WebAssembly module does not have. */
#ifndef PLAYGROUND_WRITER_H
#define PLAYGROUND_WRITER_H

#include <stdio.h>

/* Writes "name":"text", with the comma. */
void web_string(FILE *out, const char *name, const char *text);

/* Takes out each comma before a closing bracket, so that writers may end every item with one. */
void web_drop_last_commas(char *json);

#endif
