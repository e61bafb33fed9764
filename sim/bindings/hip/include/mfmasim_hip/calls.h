// The host's calls, which HIP and CUDA spell alike. It is included once for each, with GPU(Name)
// defined as hipName or cudaName. Memory is the host's, and all work is done when a call returns.
#pragma clang system_header

#include <chrono>
#include <mfmasim_hip/language.h>

using GPU(Error_t) = mfmasim::error;
using GPU(Error) = mfmasim::error;
using GPU(Stream_t) = mfmasim::stream *;
using GPU(Event_t) = std::chrono::steady_clock::time_point *;

constexpr mfmasim::error GPU(Success) = mfmasim::success,
                         GPU(ErrorInvalidValue) = mfmasim::invalid_value,
                         GPU(ErrorMemoryAllocation) = mfmasim::out_of_memory,
                         GPU(ErrorInvalidConfiguration) = mfmasim::invalid_configuration;

enum GPU(MemcpyKind) {
    GPU(MemcpyHostToHost),
    GPU(MemcpyHostToDevice),
    GPU(MemcpyDeviceToHost),
    GPU(MemcpyDeviceToDevice),
    GPU(MemcpyDefault)
};

enum { GPU(FuncAttributeMaxDynamicSharedMemorySize), GPU(StreamNonBlocking) };

inline mfmasim::error GPU(PeekAtLastError)() { return mfmasim::last_error(); }
inline mfmasim::error GPU(GetLastError)()
{
    return atomicExch(&mfmasim::last_error(), mfmasim::success);
}

inline const char *GPU(GetErrorString)(mfmasim::error status)
{
    switch (status) {
    case mfmasim::success:
        return "no error";
    case mfmasim::out_of_memory:
        return "out of memory";
    case mfmasim::invalid_configuration:
        return "invalid configuration argument";
    default:
        return "invalid argument";
    }
}

inline const char *GPU(GetErrorName)(mfmasim::error status) { return GPU(GetErrorString)(status); }

template <class T> mfmasim::error GPU(Malloc)(T **pointer, size_t bytes)
{
    void *memory = nullptr;
    const bool failed = posix_memalign(&memory, 256, bytes);

    *pointer = static_cast<T *>(memory);
    return mfmasim::noted(failed ? mfmasim::out_of_memory : mfmasim::success);
}

#define MFMASIM_ALLOCATOR(name)                                                                    \
    template <class T> mfmasim::error GPU(name)(T * *pointer, size_t bytes, unsigned = 0)          \
    {                                                                                              \
        return GPU(Malloc)(pointer, bytes);                                                        \
    }

MFMASIM_ALLOCATOR(MallocManaged)
MFMASIM_ALLOCATOR(MallocHost)
MFMASIM_ALLOCATOR(HostMalloc)

// A call that cannot fail.
#define MFMASIM_CALL(name, parameters, ...)                                                        \
    inline mfmasim::error GPU(name) parameters                                                     \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
        return mfmasim::success;                                                                   \
    }

MFMASIM_CALL(Free, (void *memory), std::free(memory))
MFMASIM_CALL(FreeHost, (void *memory), std::free(memory))
MFMASIM_CALL(HostFree, (void *memory), std::free(memory))
MFMASIM_CALL(Memcpy, (void *to, const void *from, size_t bytes, GPU(MemcpyKind)),
             std::memmove(to, from, bytes))
MFMASIM_CALL(MemcpyAsync,
             (void *to, const void *from, size_t bytes, GPU(MemcpyKind), GPU(Stream_t) = nullptr),
             std::memmove(to, from, bytes))
MFMASIM_CALL(Memset, (void *to, int byte, size_t bytes), std::memset(to, byte, bytes))
MFMASIM_CALL(MemsetAsync, (void *to, int byte, size_t bytes, GPU(Stream_t) = nullptr),
             std::memset(to, byte, bytes))
MFMASIM_CALL(DeviceSynchronize, (), )
MFMASIM_CALL(DeviceReset, (), )
MFMASIM_CALL(SetDevice, (int), )
MFMASIM_CALL(GetDevice, (int *device), *device = 0)
MFMASIM_CALL(GetDeviceCount, (int *count), *count = 1)
MFMASIM_CALL(StreamCreate, (GPU(Stream_t) * stream), *stream = nullptr)
MFMASIM_CALL(StreamCreateWithFlags, (GPU(Stream_t) * stream, unsigned), *stream = nullptr)
MFMASIM_CALL(StreamSynchronize, (GPU(Stream_t)), )
MFMASIM_CALL(StreamDestroy, (GPU(Stream_t)), )
MFMASIM_CALL(EventCreate, (GPU(Event_t) * event),
             *event = new std::chrono::steady_clock::time_point)
MFMASIM_CALL(EventRecord, (GPU(Event_t) event, GPU(Stream_t) = nullptr),
             if (event) *event = std::chrono::steady_clock::now())
MFMASIM_CALL(EventSynchronize, (GPU(Event_t)), )
MFMASIM_CALL(EventElapsedTime, (float *ms, GPU(Event_t) start, GPU(Event_t) end),
             *ms = std::chrono::duration<float, std::milli>(*end - *start).count())
MFMASIM_CALL(EventDestroy, (GPU(Event_t) event), delete event)

template <class Kernel>
MFMASIM_CALL(FuncSetAttribute, (Kernel, int, int), )
template <class T>
MFMASIM_CALL(MemcpyToSymbol,
             (T & symbol, const void *from, size_t bytes, size_t offset = 0, int = 0),
             std::memcpy((char *)&symbol + offset, from, bytes))

struct GPU(DeviceProp) {
    const char *name, *gcnArchName;
    int warpSize = 64, mfmasim_cuda_warp_size = 32;
    int major = 9, minor = 0, multiProcessorCount = 1, maxThreadsPerBlock = MFMASIM_HIP_THREADS;
    size_t totalGlobalMem = size_t(1) << 32;
    size_t sharedMemPerBlock = MFMASIM_HIP_SHARED_BYTES,
           sharedMemPerMultiprocessor = MFMASIM_HIP_SHARED_BYTES;
};

using GPU(DeviceProp_t) = GPU(DeviceProp);

MFMASIM_CALL(GetDeviceProperties, (GPU(DeviceProp) * device, int),
             *device = {mfmasim_hip_architecture(), mfmasim_hip_target()})
