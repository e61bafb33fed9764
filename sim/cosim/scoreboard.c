#include "cosim/scoreboard.h"

#include <string.h>

#include "base/memory.h"

struct score *scoreboard_find(struct scoreboard *board, const char *unit)
{
    for (size_t i = 0; i < board->units; i++) {
        if (strcmp(board->score[i].unit, unit) == 0)
            return &board->score[i];
    }
    board->score = reserve(board->score, &board->capacity, board->units + 1, sizeof *board->score);

    struct score *score = &board->score[board->units++];

    *score = (struct score){0};
    snprintf(score->unit, sizeof score->unit, "%s", unit);
    return score;
}

static json_t *levels_json(const struct score *score)
{
    json_t *levels = json_object();

    for (int level = 0; level < EVIDENCE_LEVELS; level++) {
        const uint64_t *rows = score->rows[level];

        if (rows[PASSED] || rows[FAILED] || rows[UNKNOWN])
            json_object_set_new(levels, evidence_names[level],
                                json_pack("{sI sI sI}", "passed", (json_int_t)rows[PASSED],
                                          "failed", (json_int_t)rows[FAILED], "unknown",
                                          (json_int_t)rows[UNKNOWN]));
    }
    return levels;
}

json_t *scoreboard_json(const struct scoreboard *board)
{
    struct score total = {0};
    json_t *units = json_array();
    uint64_t unknown = 0;

    for (size_t i = 0; i < board->units; i++) {
        const struct score *score = &board->score[i];

        for (int level = 0; level < EVIDENCE_LEVELS; level++) {
            for (int verdict = 0; verdict < VERDICTS; verdict++)
                total.rows[level][verdict] += score->rows[level][verdict];
            unknown += score->rows[level][UNKNOWN];
        }
        json_array_append_new(
            units, json_pack("{ss so}", "unit", score->unit, "evidence", levels_json(score)));
    }
    return json_pack("{so so so sb}", "units", units, "evidence", levels_json(&total), "unknown",
                     json_count(unknown), "_any_unknown", unknown > 0);
}
