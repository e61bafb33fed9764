/* The board answers in order, and ignores a damaged request. So a reply shows that every request
 * before it is lost, and only the last ones need a timeout. Each sending has a new sequence number,
 * so that a late or repeated reply is never taken for another's. */
#include "engines/board/link.h"

#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "engines/board/port.h"

enum {
    MOST_IN_FLIGHT = 256, /* a power of two, so that slots survive the sequence's wrap */
    MOST_TRIES = 32,      /* of one request */
    MOST_SILENCES = 10,   /* timeouts in a row */
    FIRST_WAIT_MS = 50,   /* a USB adapter holds bytes back for 16 */
    MOST_DOUBLINGS = 3,
    BITS_PER_BYTE = 10, /* with start and stop */
    BUFFER_SIZE = 8192,
};

struct link {
    int port, baud;
    uint32_t sequence; /* the next to send */
    struct frame_decoder decoder;
};

struct attempt {
    size_t number, wire_size;
    int tries;
};

/* One exchange under way. Each request begun and not answered is either in `flight` or in `lost`.
 */
struct progress {
    struct link *link;
    const struct exchange *exchange;
    size_t begun, answered;

    struct attempt flight[MOST_IN_FLIGHT]; /* by sequence number, from `oldest` */
    uint32_t oldest;
    size_t flight_bytes;
    struct attempt lost[MOST_IN_FLIGHT];
    size_t lost_count;

    struct port_bytes unsent;
    int64_t last_event; /* the time of the last reply or timeout */
    int silences;
    size_t noise; /* bytes received since the last reply */
};

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

struct link *link_open(const char *device, int baud, struct message *error)
{
    const int port = port_open(device, baud, error);

    if (port < 0)
        return NULL;

    struct link *link = allocate(1, sizeof *link);

    /* The board may still be answering a run that was interrupted. */
    *link = (struct link){.port = port, .baud = baud, .sequence = arc4random()};
    return link;
}

void link_close(struct link *link)
{
    tcflush(link->port, TCOFLUSH); /* or close waits for a stuck adapter */
    close(link->port);
    free(link);
}

static uint32_t in_flight(const struct progress *progress)
{
    return progress->link->sequence - progress->oldest;
}

/* Queues a lost request, or else a new one. False if there is none, or no room. */
static bool send_next(struct progress *progress)
{
    const struct exchange *exchange = progress->exchange;
    struct attempt attempt = {.number = progress->begun};
    struct frame frame = {.sequence = progress->link->sequence};

    if (progress->lost_count)
        attempt = progress->lost[progress->lost_count - 1];
    if (attempt.number == exchange->count || in_flight(progress) == MOST_IN_FLIGHT ||
        progress->unsent.size + FRAME_MAX_WIRE > BUFFER_SIZE)
        return false;
    exchange->request(exchange->context, attempt.number, &frame);
    attempt.wire_size = frame_encode(&frame, progress->unsent.data + progress->unsent.size);
    if (in_flight(progress) && progress->flight_bytes + attempt.wire_size > exchange->window)
        return false;

    if (progress->lost_count)
        progress->lost_count--;
    else
        progress->begun++;
    attempt.tries++;
    progress->unsent.size += attempt.wire_size;
    progress->flight_bytes += attempt.wire_size;
    progress->flight[progress->link->sequence++ % MOST_IN_FLIGHT] = attempt;
    return true;
}

static struct attempt retire_oldest(struct progress *progress)
{
    const struct attempt attempt = progress->flight[progress->oldest++ % MOST_IN_FLIGHT];

    progress->flight_bytes -= attempt.wire_size;
    return attempt;
}

static bool lose_before(struct progress *progress, uint32_t sequence, struct message *error)
{
    while (progress->oldest != sequence) {
        const struct attempt attempt = retire_oldest(progress);

        if (attempt.tries == MOST_TRIES)
            return fail(error,
                        "the link is too noisy: one request was lost %d times; check the cable, or "
                        "build the board for a lower baud rate",
                        MOST_TRIES);
        progress->lost[progress->lost_count++] = attempt;
    }
    return true;
}

static bool receive(struct progress *progress, uint8_t byte, struct message *error)
{
    const struct exchange *exchange = progress->exchange;
    struct frame frame;

    progress->noise++;
    if (!frame_decode(&progress->link->decoder, byte, &frame) || !(frame.kind & FRAME_REPLY_BIT) ||
        frame.sequence - progress->oldest >= in_flight(progress))
        return true;
    progress->last_event = now_ms();
    progress->silences = 0;
    progress->noise = 0;
    progress->answered++;
    return lose_before(progress, frame.sequence, error) &&
           exchange->reply(exchange->context, retire_oldest(progress).number, &frame, error);
}

/* Allows for all that is in flight to cross the wire, and for as much to come back. */
static int milliseconds_left(const struct progress *progress)
{
    const int doublings = progress->silences < MOST_DOUBLINGS ? progress->silences : MOST_DOUBLINGS;
    const int64_t bits = 2 * (int64_t)progress->flight_bytes * BITS_PER_BYTE;
    const int64_t left = progress->last_event + (FIRST_WAIT_MS << doublings) +
                         1000 * bits / progress->link->baud - now_ms();

    return left > 0 ? (int)left : 0;
}

static bool time_out(struct progress *progress, struct message *error)
{
    progress->last_event = now_ms();
    progress->unsent.size = 0;
    if (++progress->silences < MOST_SILENCES)
        return lose_before(progress, progress->link->sequence, error);
    if (progress->noise)
        return fail(error,
                    "%zu bytes came in %d tries, but no valid reply; check the cable, and that the "
                    "board runs mfma_uart at %d baud",
                    progress->noise, MOST_SILENCES, progress->link->baud);
    return fail(error,
                "no reply in %d tries; check that this is the board's port, and that the board "
                "runs mfma_uart at %d baud",
                MOST_SILENCES, progress->link->baud);
}

bool link_exchange(struct link *link, const struct exchange *exchange, struct message *error)
{
    uint8_t unsent[BUFFER_SIZE], received[BUFFER_SIZE];
    struct progress progress = {.link = link,
                                .exchange = exchange,
                                .oldest = link->sequence,
                                .unsent = {unsent, 0},
                                .last_event = now_ms()};

    while (progress.answered < exchange->count) {
        struct port_bytes in = {received, sizeof received};

        while (send_next(&progress))
            continue;
        if (!port_transfer(link->port, &progress.unsent, &in, milliseconds_left(&progress), error))
            return false;
        for (size_t i = 0; i < in.size; i++) {
            if (!receive(&progress, received[i], error))
                return false;
        }
        if (milliseconds_left(&progress) == 0 && !time_out(&progress, error))
            return false;
    }
    return true;
}
