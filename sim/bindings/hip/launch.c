/* A kernel's threads are fibres. Blocks run one after another, and within a block each wavefront
 * runs up to the next barrier before the next one starts. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "bindings/hip/wavefront.h"

enum { STACK_BYTES = 1 << 20, GUARD_BYTES = 64 << 10 };

struct mfmasim_hip_thread mfmasim_hip_now;

/* All of this belongs to the launch that holds the lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct lane lanes[MFMASIM_HIP_THREADS], *running;
static ucontext_t fibres[MFMASIM_HIP_THREADS], scheduler;
static char *stacks[MFMASIM_HIP_THREADS];
static struct wavefront wavefront;
static _Alignas(1024) char dynamic_shared[MFMASIM_HIP_SHARED_BYTES];

/* `__shared__` is a weak thread_local, and the pkg-config flags send each access to one through
 * here. An `extern __shared__` array of any name has no definition, so it arrives as NULL. */
void *plain_address(void *variable) __asm__("__emutls_get_address");
__attribute__((visibility("default"))) void *
shared_address(void *variable) __asm__("__wrap___emutls_get_address");

void *shared_address(void *variable)
{
    return variable ? plain_address(variable) : dynamic_shared;
}

static void run_thread(void)
{
    mfmasim_hip_now.launch.body(mfmasim_hip_now.launch.context);
    running->state = ENDED;
}

static void start_fibre(int thread)
{
    ucontext_t *fibre = &fibres[thread];

    if (!stacks[thread]) {
        char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);

        if (stack == MAP_FAILED || mprotect(stack, GUARD_BYTES, PROT_NONE))
            stop_at((struct mfmasim_hip_call){"launch"}, "no memory for the threads' stacks");
        stacks[thread] = stack;
    }
    getcontext(fibre);
    fibre->uc_stack = (stack_t){.ss_sp = stacks[thread], .ss_size = STACK_BYTES};
    fibre->uc_link = &scheduler;
    makecontext(fibre, run_thread, 0);
    lanes[thread].state = READY;
}

static uint64_t volume(struct mfmasim_hip_dim size)
{
    return (uint64_t)size.x * size.y * size.z;
}

static struct mfmasim_hip_dim position(struct mfmasim_hip_dim size, uint64_t index)
{
    return (struct mfmasim_hip_dim){(unsigned)(index % size.x), (unsigned)(index / size.x % size.y),
                                    (unsigned)(index / size.x / size.y)};
}

/* Until its lanes have all ended, or are all at a barrier. */
static void run_wavefront(int first, int threads)
{
    const int width = mfmasim_hip_now.launch.lanes;

    wavefront.lane = &lanes[first];
    wavefront.lanes = threads - first < width ? threads - first : width;
    wavefront.index = first / width;
    do {
        for (int lane = 0; lane < wavefront.lanes; lane++) {
            running = &wavefront.lane[lane];
            mfmasim_hip_now.lane = lane;
            mfmasim_hip_now.index =
                position(mfmasim_hip_now.launch.block, (uint64_t)first + (uint64_t)lane);
            if (running->state == READY)
                swapcontext(&scheduler, &fibres[first + lane]);
        }
    } while (wavefront_release(&wavefront));
}

/* False if no thread waits. A GPU's barrier does not count wavefronts that have ended. */
static bool open_barrier(int threads)
{
    static bool warned;
    const struct lane *waiting = NULL;
    int ended = -1;

    for (int thread = 0; thread < threads; thread++) {
        if (lanes[thread].state == ENDED) {
            ended = thread;
        } else {
            waiting = &lanes[thread];
            lanes[thread].state = READY;
        }
    }
    if (waiting && ended >= 0 && !warned) {
        fprintf(stderr,
                "mfmasim: warning: %s:%d: %s: the wavefronts diverge: wavefront %d has left the "
                "kernel, and the others go on without it\n",
                waiting->call.file, waiting->call.line, waiting->call.name,
                ended / mfmasim_hip_now.launch.lanes);
        warned = true;
    }
    return waiting;
}

static void run_block(int threads)
{
    memset(dynamic_shared, 0xff, mfmasim_hip_now.launch.shared_bytes); /* NaNs, if read unwritten */
    for (int thread = 0; thread < threads; thread++)
        start_fibre(thread);
    do {
        for (int first = 0; first < threads; first += mfmasim_hip_now.launch.lanes)
            run_wavefront(first, threads);
    } while (open_barrier(threads));
}

bool mfmasim_hip_run(const struct mfmasim_hip_launch *launch)
{
    const struct mfmasim_hip_dim block = launch->block;
    const bool fits = (block.x | block.y | block.z) < 2 * MFMASIM_HIP_THREADS &&
                      volume(block) <= MFMASIM_HIP_THREADS &&
                      launch->shared_bytes <= MFMASIM_HIP_SHARED_BYTES;

    if (!fits || !volume(block) || !volume(launch->grid)) {
        fprintf(stderr,
                "mfmasim: warning: a kernel was not launched: it needs a block or more, of 1 to %d "
                "threads and at most %d bytes of shared memory\n",
                MFMASIM_HIP_THREADS, MFMASIM_HIP_SHARED_BYTES);
        return false;
    }

    static _Thread_local bool in_kernel;

    if (in_kernel)
        stop_at((struct mfmasim_hip_call){"launch"}, "a kernel cannot launch another");
    in_kernel = true;
    pthread_mutex_lock(&lock);
    mfmasim_hip_now.launch = *launch;
    for (uint64_t index = 0; index < volume(launch->grid); index++) {
        mfmasim_hip_now.block = position(launch->grid, index);
        run_block((int)volume(block));
    }
    running = NULL;
    pthread_mutex_unlock(&lock);
    in_kernel = false;
    return true;
}

static void wait_as(struct lane lane)
{
    if (!running)
        stop_at(lane.call, "this is outside a kernel; start one with hipLaunchKernelGGL");
    *running = lane;
    swapcontext(&fibres[running - lanes], &scheduler);
}

void mfmasim_hip_barrier(struct mfmasim_hip_call call)
{
    wait_as((struct lane){AT_BARRIER, call});
}

const struct mfmasim_hip_shared *mfmasim_hip_share(struct mfmasim_hip_call call, uint64_t mask,
                                                   uint64_t value)
{
    wait_as((struct lane){AT_SHUFFLE, call, mask, value});
    return &wavefront.shared;
}

void *const *mfmasim_hip_gather(struct mfmasim_hip_call call, int width, void *data)
{
    wait_as((struct lane){AT_MATRIX, call, .data = data});
    if (wavefront.lanes != width)
        stop_at(call, "it takes a wavefront of %d lanes, and wavefront %d has %d; %s", width,
                wavefront.index, wavefront.lanes,
                mfmasim_hip_now.launch.lanes == width
                    ? "give the block a multiple of that many threads"
                    : "a file has warps of 32 if it includes a CUDA header, and otherwise 64");
    return mfmasim_hip_now.lane == 0 ? wavefront.data : NULL;
}
