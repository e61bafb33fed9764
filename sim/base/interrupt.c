#include "base/interrupt.h"

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "tables/message.h"

enum { GRACE_MS = 500, MOST_CPU_MS = 2000 };
enum { ROUND_MS = 10, POLITE_ROUNDS = 15, ROUNDS = 25, STATUS = 130 };

static sem_t alarm_bell;
static atomic_bool has_come, has_grace;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct {
    const char **path;
    size_t count, capacity;
} doomed;

/* /proc/N/stat reads "N (name) state parent ...". Returns N for a child of ours, or 0. */
static pid_t child_of_stat(const char *path)
{
    char line[256] = "";
    FILE *file = fopen(path, "re");
    const char *rest = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    uint64_t parent = 0, number = 0;

    if (file)
        fclose(file);
    if (rest && strlen(rest) > 4)
        integer_take(&(const char *){rest + 4}, 10, &parent);
    integer_take(&(const char *){line}, 10, &number);
    return parent == (uint64_t)getpid() ? (pid_t)number : 0;
}

/* As a subreaper we inherit each tool's own children, and reach those in the next round. */
static void stop_descendants(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (int round = 0; round < ROUNDS; round++) {
        pid_t ended;
        glob_t all = {0};

        while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
            continue;
        if (ended < 0)
            return;
        glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &all);
        for (size_t i = 0; i < all.gl_pathc; i++) {
            const pid_t child = child_of_stat(all.gl_pathv[i]);

            if (child)
                kill(child, round < POLITE_ROUNDS ? SIGTERM : SIGKILL);
        }
        globfree(&all);
        usleep(1000 * ROUND_MS);
    }
}

void interrupt_end(void)
{
    static const char words[] = "\r\033[Kmfmasim: interrupted\n";
    const char *start = isatty(STDERR_FILENO) ? words : strchr(words, 'm');

    interrupt_hold();
    stop_descendants();
    while (doomed.count)
        unlink(doomed.path[--doomed.count]);
    (void)!write(STDERR_FILENO, start, strlen(start)); /* another thread may hold the stream */
    _exit(STATUS);
}

static int64_t cpu_ms(void)
{
    struct timespec time;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* It goes on while the program is still at work, since a slow machine must not lose a waveform. */
static void wait_out_grace(void)
{
    const int64_t start = cpu_ms();

    for (int64_t before = -1, now = start; now != before && now - start < MOST_CPU_MS;
         now = cpu_ms()) {
        before = now;
        usleep(1000 * (now == start ? GRACE_MS : GRACE_MS / 2));
    }
}

static void *await_interrupt(void *unused)
{
    (void)unused;
    TEMP_FAILURE_RETRY(sem_wait(&alarm_bell));
    if (has_grace) {
        stop_descendants();
        wait_out_grace();
    }
    interrupt_end();
}

static void ring(int number)
{
    (void)number;
    has_come = true;
    sem_post(&alarm_bell);
}

void interrupt_watch(void)
{
    /* Without SA_RESTART, a read that waits for input gives up too. A second signal kills. */
    const struct sigaction action = {.sa_handler = ring, .sa_flags = (int)SA_RESETHAND};
    pthread_t watcher;

    sem_init(&alarm_bell, 0, 0);
    if (pthread_create(&watcher, NULL, await_interrupt, NULL) != 0)
        return;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void interrupt_grant_grace(void)
{
    has_grace = true;
}

bool interrupted(void)
{
    return has_come;
}

void interrupt_hold(void)
{
    pthread_mutex_lock(&lock);
}

void interrupt_release(void)
{
    pthread_mutex_unlock(&lock);
}

void interrupt_doom(const char *path)
{
    interrupt_hold();
    doomed.path = reserve(doomed.path, &doomed.capacity, doomed.count + 1, sizeof path);
    doomed.path[doomed.count++] = path;
    interrupt_release();
}

void interrupt_spare(const char *path)
{
    interrupt_hold();
    for (size_t i = 0; i < doomed.count; i++) {
        if (doomed.path[i] == path)
            doomed.path[i] = doomed.path[--doomed.count];
    }
    interrupt_release();
}
