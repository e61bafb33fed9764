#include "validate/check/case_list.h"

#include <stdlib.h>

#include "base/memory.h"

void case_list_adopt(struct case_list *list, struct query query, struct origin origin)
{
    list->queries = reserve(list->queries, &list->capacity[0], list->count + 1, sizeof query);
    list->origins = reserve(list->origins, &list->capacity[1], list->count + 1, sizeof origin);
    origin.place = origin.place ? text_of("%s", origin.place) : NULL;
    list->queries[list->count] = query;
    list->origins[list->count++] = origin;
}

void case_list_clear(struct case_list *list)
{
    while (list->count) {
        query_free(&list->queries[--list->count]);
        free(list->origins[list->count].place);
    }
}

void case_list_free(struct case_list *list)
{
    case_list_clear(list);
    free(list->queries);
    free(list->origins);
    *list = (struct case_list){0};
}
