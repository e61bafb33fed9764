/* The part of diff's report that says what gives an observed result.
 *
 * In the JSON, `observed.match` says which unit gives the bits with your options, as the exit
 * status does. `observed.explained_by` says which does after the search. Each of
 * `observed.units` has a `kernel`, with its `causes`, its `command` and the number of elements
 * that still `differ`. For a permutation, observed row or column i is the product's `source[i]`. */
#ifndef CLI_DIFF_OBSERVED_H
#define CLI_DIFF_OBSERVED_H

#include "base/report.h"
#include "explore/diff/diff.h"

/* As the command line named them. */
struct diff_files {
    const char *a, *b;
    const struct operand_options *options;
};

/* clang-format off */
#define OBSERVED_TEXT                                                                              \
    "{#observed}\nObserved D, as {cast}: {_verdict}.\n"                                            \
        "{#units}  {_sides.@.column}  {#kernel}"                                                   \
            "{?_words}with {_words}: {/}{differ} differ"                                           \
            "{?differ}{?_words}\n  {_indent}  {:}; {/}{#distance}{?measured}where finite, "        \
            "relative norm {relative_norm:.3g} and worst {worst_ulps:.4g} ulps"                    \
            "{:}none is finite{/}{/}{/}\n"                                                         \
            "{?_places}    {_places}\n{/}"                                                         \
            "{?_repeats}    {command}\n{/}{/}"                                                     \
            "{?matches_with_same_bytes}    It does give them with --same-bytes: the fp8 bytes "    \
            "were never converted.\n{/}"                                                           \
        "{/}"                                                                                      \
    "{/}"
/* clang-format on */

json_t *accuracy_json(const struct accuracy *accuracy);

/* Null if there is no observed result. */
json_t *observed_json(const struct diff *diff, const struct diff_files *files);

/* The choices in which `side` differs from `base`, in words. */
struct message choices_words(const struct side *side, const struct side *base);

#endif
