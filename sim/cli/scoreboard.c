#include "cli/scoreboard.h"

#include <inttypes.h>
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

static struct score total_of(const struct scoreboard *board)
{
    struct score total = {.unit = "all units"};

    for (size_t i = 0; i < board->units; i++) {
        for (int level = 0; level < EVIDENCE_LEVELS; level++) {
            for (int verdict = 0; verdict < VERDICTS; verdict++)
                total.rows[level][verdict] += board->score[i].rows[level][verdict];
        }
    }
    return total;
}

static bool has_rows(const uint64_t rows[VERDICTS])
{
    return rows[PASSED] || rows[FAILED] || rows[UNKNOWN];
}

static uint64_t unknown_rows(const struct score *score)
{
    uint64_t rows = 0;

    for (int level = 0; level < EVIDENCE_LEVELS; level++)
        rows += score->rows[level][UNKNOWN];
    return rows;
}

static void print_score(const struct score *score, bool with_unknown)
{
    for (int level = 0; level < EVIDENCE_LEVELS; level++) {
        const uint64_t *rows = score->rows[level];

        if (!has_rows(rows))
            continue;
        printf("%9" PRIu64 " %7" PRIu64, rows[PASSED], rows[FAILED]);
        if (with_unknown)
            printf(" %8" PRIu64, rows[UNKNOWN]);
        printf("  %-10s %s\n", evidence_names[level], score->unit);
    }
}

void scoreboard_print(const struct scoreboard *board)
{
    const struct score total = total_of(board);
    const bool with_unknown = unknown_rows(&total) > 0;

    if (board->units)
        printf("   passed  failed%s  evidence   unit\n", with_unknown ? "  unknown" : "");
    for (size_t i = 0; i < board->units; i++)
        print_score(&board->score[i], with_unknown);
    if (board->units > 1) {
        putchar('\n');
        print_score(&total, with_unknown);
    }
}

static json_t *levels_json(const struct score *score)
{
    json_t *levels = json_object();

    for (int level = 0; level < EVIDENCE_LEVELS; level++) {
        const uint64_t *rows = score->rows[level];

        if (has_rows(rows))
            json_object_set_new(levels, evidence_names[level],
                                json_pack("{sI sI sI}", "passed", (json_int_t)rows[PASSED],
                                          "failed", (json_int_t)rows[FAILED], "unknown",
                                          (json_int_t)rows[UNKNOWN]));
    }
    return levels;
}

json_t *scoreboard_json(const struct scoreboard *board)
{
    const struct score total = total_of(board);
    json_t *units = json_array();

    for (size_t i = 0; i < board->units; i++)
        json_array_append_new(units, json_pack("{ss so}", "unit", board->score[i].unit, "evidence",
                                               levels_json(&board->score[i])));
    return json_pack("{so so sI}", "units", units, "evidence", levels_json(&total), "unknown",
                     (json_int_t)unknown_rows(&total));
}
