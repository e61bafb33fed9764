#include "programs/cu/schedule.h"

#include <stdlib.h>

#include "base/memory.h"

void schedule_add(struct wave_record *record, struct wave_span span)
{
    struct wave_span *last = record->count ? &record->span[record->count - 1] : NULL;

    if (last && span.state >= FIRST_STALL && last->state == span.state &&
        last->statement == span.statement) {
        last->end = span.end;
        return;
    }
    record->span = reserve(record->span, &record->capacity, record->count + 1, sizeof span);
    record->span[record->count++] = span;
}

void schedule_add_busy(struct simd_record *record, struct busy_span span)
{
    record->span = reserve(record->span, &record->capacity, record->count + 1, sizeof span);
    record->span[record->count++] = span;
}

void schedule_count(const struct wave_record *record, uint64_t clocks[WAVE_STATES])
{
    for (size_t i = 0; i < record->count; i++)
        clocks[record->span[i].state] += record->span[i].end - record->span[i].start;
}

uint64_t schedule_busy(const struct simd_record *record)
{
    uint64_t clocks = 0;

    for (size_t i = 0; i < record->count; i++)
        clocks += record->span[i].end - record->span[i].start;
    return clocks;
}

void schedule_free(struct schedule *schedule)
{
    for (int wave = 0; wave < MOST_WAVES; wave++)
        free(schedule->wave[wave].span);
    for (int simd = 0; simd < SIMDS; simd++)
        free(schedule->simd[simd].span);
}
