/* An explanation as JSON.
 *
 * `--json` has `unit`, the patterns `a`, `b` and `c`, the bytes `scale_a` and `scale_b` if the
 * unit has scales, `steps`, the result's `bits` and `value` as `dot` gives them, `exact`,
 * `error`, `ulps` (null if not finite) and the sentence `cause`. With `--vs`, `vs` holds the
 * same for the second unit, and `parting` has `step`, `vs_step` and `cause`.
 *
 * A step has `step` (its number in the text, or null), `block`, `stage`, `operands` and `sum`.
 * Each operand, and the sum, has a `name`, a `value`, a `rule`, and what is `kept` of the value.
 * The sum's `value` is the exact sum of what is kept of the operands; `sum` is null in a step
 * that only lists values. These numbers, `exact` and `error` are hex floats of any length, or
 * `0`, `-0`, `inf`, `-inf` or `nan`.
 *
 * - `exact`: the value
 * - `rne`, `rna`, `rz`, `rd`, `ru`, `ro`: the value rounded to a multiple of 2^`lsb`; `guard`
 *   and `sticky` are given too
 * - `sr`: the same, with `random`, the integer that was added to the first `random_bits` dropped
 *   bits
 * - `input`: the term after its inputs were flushed or truncated
 * - `cutoff`, `flush`: zero
 * - `overflow`: infinity, or the largest number where `ieee=1` says so
 * - `saturate`, `wrap`: a number in the range of the result, or of the `fixed` family's register
 * - `family`: what a new family has made of the exact sum */
#ifndef CLI_EXPLAIN_JSON_H
#define CLI_EXPLAIN_JSON_H

#include <jansson.h>

#include "teach/explain/explanation.h"

/* `second` may be NULL. */
json_t *explanation_json(const struct explanation *first, const struct explanation *second);

#endif
