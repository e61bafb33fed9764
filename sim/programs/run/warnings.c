#include "programs/run/warnings.h"

#include <inttypes.h>

#include "base/console.h"
#include "programs/hazards/words.h"

enum { MOST_WARNINGS = 20 };

void warn_of_hazard(json_t *list, const struct statement *producer,
                    const struct statement *consumer, struct hazard hazard)
{
    const struct position *before = &producer->at, *at = &consumer->at;

    if (json_array_size(list) < MOST_WARNINGS)
        console_say("%s:%" PRIu64 ": warning: %s; add %s\n%6" PRIu64 " | %s\n%6" PRIu64 " | %s",
                    at->file, at->line, hazard_cause(hazard, position_text(before, at).text).text,
                    hazard_mend(hazard, " and ").text, before->line, producer->text, at->line,
                    consumer->text);
    json_array_append_new(list, json_pack("{so so ss si si}", "line", json_count(at->main_line),
                                          "producer_line", json_count(before->main_line),
                                          "register", hazard_register(hazard).text, "needed",
                                          hazard.needed, "missing", hazard_missing(hazard)));
}

void warn_of_further_hazards(const json_t *list, const char *file)
{
    if (json_array_size(list) > MOST_WARNINGS)
        console_say("%s: warning: %zu more hazards; --json lists all", file,
                    json_array_size(list) - MOST_WARNINGS);
}
