/* Which bits of which columns make up each of the design's signals. */
#ifndef CAPTURE_COLUMNS_H
#define CAPTURE_COLUMNS_H

#include "files/roles.h"
#include "tables/unit.h"

struct column_map {
    char *text;
    const char *source[SAMPLED_ROLES]; /* "high+low", in `text`; NULL if --map does not name it */
};

/* `width` bits from bit `from` of a column, which go to bit `to` of the signal. */
struct piece {
    size_t column;
    int column_width, from, to, width;
};

struct wiring {
    struct piece *piece; /* for the caller to free */
    size_t count, capacity;
};

/* `text` may be NULL. Free map->text afterwards, even on failure. */
bool column_map_parse(const char *text, struct column_map *map, struct message *error);

/* True if a column with this heading would feed a, b, c or d. */
bool column_map_wants(const struct column_map *map, const char *heading);

/* An optional signal that the capture lacks gets no pieces. */
bool columns_wire(const struct column_map *map, const struct mfmasim_unit *unit, enum role role,
                  char *const *headings, size_t count, struct wiring *wiring,
                  struct message *error);

#endif
