/* Small edits of Verilog source that is laid out as ours is, with a declaration a line. */
#ifndef EXPORT_VERILOG_H
#define EXPORT_VERILOG_H

#include "tables/message.h"

/* Whether the identifier stands in the text, outside // comments. */
bool verilog_mentions(const char *text, const char *identifier);

/* The text as it reads when `macro` is not defined, for the caller to free. */
char *verilog_without(const char *text, const char *macro);

/* Replaces *text, which is on the heap, with one in which "parameter int NAME" has this default. */
bool verilog_set_default(char **text, const char *name, const char *value, struct message *error);
bool verilog_set_number(char **text, const char *name, int value, struct message *error);

#endif
