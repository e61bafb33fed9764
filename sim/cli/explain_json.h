/* An explanation as JSON (docs/explain.md). */
#ifndef CLI_EXPLAIN_JSON_H
#define CLI_EXPLAIN_JSON_H

#include <jansson.h>

#include "teach/explain/explanation.h"

/* `second` may be NULL. */
json_t *explanation_json(const struct explanation *first, const struct explanation *second);

#endif
