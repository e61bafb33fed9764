#include "programs/timeline/columns.h"

static uint64_t divide_up(uint64_t x, uint64_t y)
{
    return (x + y - 1) / y;
}

struct stretch whole_run(const struct schedule *schedule)
{
    const uint64_t slots = schedule->cycles ? divide_up(schedule->cycles, FINEST_COLUMN) : 1;
    const uint64_t per_column = divide_up(slots, MOST_COLUMNS);

    return (struct stretch){0, per_column * FINEST_COLUMN, (int)divide_up(slots, per_column)};
}

struct stretch middle_of_run(const struct schedule *schedule)
{
    const struct simd_record *simd = &schedule->simd[0];
    const uint64_t length = (uint64_t)MOST_COLUMNS * FINEST_COLUMN;
    const uint64_t middle = simd->count ? simd->span[simd->count / 2].start : schedule->cycles / 2;
    uint64_t first = middle > length / 2 ? middle - length / 2 : 0;

    if (first + length > schedule->cycles)
        first = schedule->cycles - length;
    return (struct stretch){first - first % FINEST_COLUMN, FINEST_COLUMN, MOST_COLUMNS};
}

uint64_t stretch_end(struct stretch stretch)
{
    return stretch.first + stretch.step * (uint64_t)stretch.columns;
}

/* Adds the clocks from `start` up to `end` to the columns in which they fall. */
static void spread(struct stretch stretch, uint64_t start, uint64_t end,
                   uint64_t clocks[MOST_COLUMNS])
{
    uint64_t clock = start > stretch.first ? start : stretch.first;

    while (clock < end && clock < stretch_end(stretch)) {
        const uint64_t column = (clock - stretch.first) / stretch.step;
        const uint64_t edge = stretch.first + (column + 1) * stretch.step;

        clocks[column] += (end < edge ? end : edge) - clock;
        clock = edge;
    }
}

void wave_columns(const struct wave_record *wave, struct stretch stretch, int state[MOST_COLUMNS])
{
    uint64_t clocks[WAVE_STATES][MOST_COLUMNS] = {{0}};

    for (size_t i = 0; i < wave->count; i++)
        spread(stretch, wave->span[i].start, wave->span[i].end, clocks[wave->span[i].state]);
    for (int column = 0; column < stretch.columns; column++) {
        uint64_t most = 0;

        state[column] = NO_STATE;
        for (int s = 0; s < WAVE_STATES; s++)
            if (clocks[s][column] > most) {
                most = clocks[s][column];
                state[column] = s;
            }
    }
}

void core_columns(const struct simd_record *simd, struct stretch stretch, int full,
                  int share[MOST_COLUMNS])
{
    uint64_t clocks[MOST_COLUMNS] = {0};

    for (size_t i = 0; i < simd->count; i++)
        spread(stretch, simd->span[i].start, simd->span[i].end, clocks);
    for (int column = 0; column < stretch.columns; column++)
        share[column] = (int)((clocks[column] * (uint64_t)full + stretch.step / 2) / stretch.step);
}
