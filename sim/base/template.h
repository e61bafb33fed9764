/* Text from a JSON value. A template is the text itself, with tags in braces:
 *
 *   {path}          the value; it must exist
 *   {path:-8}       with printf's flags, width and precision; a real ends in e, f, g, or % for a
 *                   percentage
 *   {path:xml}      text, escaped for XML and HTML
 *   {path|s}        what follows the bar, unless the value is 1
 *   {?path}...{/}   only if the value is there, and is not null, false, 0 or an empty list
 *   {#path}...{/}   the same, within the value: once for each item of a list, or else once
 *   {*path}...{/}   within each member of an object
 *
 * In these three, {:} starts a part for when the first is not written. A path is "key", or
 * "key.key" or "key.0" for a part of it, and is sought from the innermost value outwards. "." is
 * the innermost value, and "@" its index or key. In "key.@", that is the innermost index if the
 * key holds a list, and the innermost key if it holds an object. */
#ifndef BASE_TEMPLATE_H
#define BASE_TEMPLATE_H

#include <jansson.h>
#include <stdio.h>

/* An object with this key stands for the text there. */
#define TEXT_ONLY "_"

void template_write(FILE *file, const char *template, json_t *value);

#endif
