#include "bindings/hip/wavefront.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void stop_at(struct mfmasim_hip_call call, const char *format, ...)
{
    va_list arguments;

    fputs("mfmasim: ", stderr);
    if (call.file)
        fprintf(stderr, "%s:%d: ", call.file, call.line);
    fprintf(stderr, "%s: ", call.name);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

void mfmasim_hip_refuse(struct mfmasim_hip_call call, const char *reason)
{
    stop_at(call, "%s", reason);
}

static bool same_place(const struct lane *x, const struct lane *y)
{
    if (x->state != y->state || x->state == ENDED)
        return x->state == y->state;
    return x->call.line == y->call.line && strcmp(x->call.name, y->call.name) == 0 &&
           strcmp(x->call.file, y->call.file) == 0;
}

/* A shuffle with a mask meets the same shuffle on any line, as it does on NVIDIA's GPUs. */
static bool meets(const struct lane *x, const struct lane *y)
{
    if (x->state != AT_SHUFFLE || y->state != AT_SHUFFLE || !x->mask)
        return same_place(x, y);
    return x->mask == y->mask && strcmp(x->call.name, y->call.name) == 0;
}

static uint64_t company_of(const struct wavefront *wavefront, const struct lane *lane)
{
    uint64_t company = 0;

    for (int i = 0; i < wavefront->lanes; i++)
        company |= (uint64_t)meets(lane, &wavefront->lane[i]) << i;
    return company;
}

/* The first lane that `lane` waits for in vain, or NULL. */
static const struct lane *missed_by(const struct wavefront *wavefront, const struct lane *lane)
{
    for (int i = 0; i < wavefront->lanes; i++) {
        const struct lane *other = &wavefront->lane[i];
        const bool needed =
            lane->state != AT_SHUFFLE || ((lane->mask >> i & 1) && other->state != ENDED);

        if (needed && !meets(lane, other))
            return other;
    }
    return NULL;
}

static _Noreturn void diverged(const struct wavefront *wavefront, const struct lane *lane)
{
    const struct lane *other = missed_by(wavefront, lane);
    const struct mfmasim_hip_dim block = mfmasim_hip_now.block;
    char elsewhere[512] = "has left the kernel";

    if (other->state != ENDED)
        snprintf(elsewhere, sizeof elsewhere, "waits at %s (%s:%d)", other->call.name,
                 other->call.file, other->call.line);
    stop_at(lane->call,
            "the lanes diverge in wavefront %d of block (%u, %u, %u): lane %td is here, but lane "
            "%td %s. Both must make this call",
            wavefront->index, block.x, block.y, block.z, lane - wavefront->lane,
            other - wavefront->lane, elsewhere);
}

/* Of shuffles in different branches the earliest in the source goes first, so that its lanes catch
 * up with those that wait after the branch. */
static const struct lane *first_shuffle(const struct wavefront *wavefront)
{
    const struct lane *first = NULL;

    for (const struct lane *lane = wavefront->lane; lane < wavefront->lane + wavefront->lanes;
         lane++) {
        if (lane->state == AT_SHUFFLE && (!first || lane->call.line < first->call.line) &&
            !missed_by(wavefront, lane))
            first = lane;
    }
    return first;
}

bool wavefront_release(struct wavefront *wavefront)
{
    const struct lane *leader = first_shuffle(wavefront);

    for (int i = 0; !leader && i < wavefront->lanes; i++) {
        if (wavefront->lane[i].state != ENDED)
            leader = &wavefront->lane[i];
    }
    if (leader && missed_by(wavefront, leader))
        diverged(wavefront, leader);
    if (!leader || leader->state == AT_BARRIER)
        return false;

    wavefront->shared.present = company_of(wavefront, leader);
    for (int i = 0; i < wavefront->lanes; i++) {
        if (wavefront->shared.present >> i & 1) {
            wavefront->shared.value[i] = wavefront->lane[i].value;
            wavefront->data[i] = wavefront->lane[i].data;
            wavefront->lane[i].state = READY;
        }
    }
    return true;
}
