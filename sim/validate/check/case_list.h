/* Queries that own their patterns, each with the place that it came from. */
#ifndef CHECK_CASE_LIST_H
#define CHECK_CASE_LIST_H

#include "engines/subject.h"

struct origin {
    char *place;     /* NULL for a random case */
    uint64_t number; /* of a random case */
};

/* Start from all zeros. */
struct case_list {
    struct query *queries;
    struct origin *origins;
    size_t count, capacity[2];
};

/* Takes a query that owns its patterns, and copies the origin. */
void case_list_adopt(struct case_list *list, struct query query, struct origin origin);

static inline void case_list_add(struct case_list *list, const struct query *query)
{
    case_list_adopt(list, query_copy(query, query->in.k), (struct origin){0});
}

void case_list_clear(struct case_list *list);
void case_list_free(struct case_list *list);

#endif
