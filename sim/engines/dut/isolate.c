#include "engines/dut/isolate.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

enum { LOOP_SECONDS = 3, RETURNED = 73 /* a status that Verilator's own exits do not use */ };

void *shared_allocate(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED)
        out_of_memory();
    return memory;
}

void shared_free(void *memory, size_t size)
{
    munmap(memory, size);
}

void isolate_heartbeat(void)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = LOOP_SECONDS}, NULL);
}

_Noreturn static void be_child(void (*work)(void *context), void *context)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    isolate_heartbeat();
    work(context);
    fflush(stdout);
    _exit(RETURNED);
}

bool isolate(void (*work)(void *context), void *context, bool *at_fault, struct message *error)
{
    int status = 0;

    *at_fault = false;
    fflush(NULL);

    const pid_t child = fork();

    if (child == 0)
        be_child(work, context);
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return fail(error, "cannot run the simulation: %s", strerror(errno));
    if (WIFEXITED(status) && WEXITSTATUS(status) == RETURNED)
        return true;

    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;

    *at_fault = signal == 0 || signal == SIGVTALRM || signal == SIGABRT;
    if (signal == 0 && WEXITSTATUS(status) == 0)
        return fail(error, "the design called $finish");
    if (signal == SIGVTALRM)
        return fail(error, "hang: the design loops without end");
    if (*at_fault) /* Verilator 5.006 aborts, and 5.052 exits with 1 */
        return fail(
            error,
            "the design stopped, by $stop, $error, $fatal, an assertion or a combinational loop,");
    return fail(error, "the simulation was ended by a signal (%s)", strsignal(signal));
}
