// Verilator's waveform writers, made safe on a full disk, where the one for VCD aborts and the one
// for FST carries on or crashes. A file that cannot be written in full is left empty, which
// wave_files_commit reports. Compiled at run time, with MFMA_FST or MFMA_VCD defined.
#ifndef VERILATOR_WAVE_WRITER_H
#define VERILATOR_WAVE_WRITER_H

#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include <unistd.h>

#ifdef MFMA_FST
#include <verilated_fst_c.h>
#else
#include <verilated_vcd_c.h>
#endif

class WaveWriter
{
  public:
    template <typename Model>
    void open(Model &model, const char *wave_path)
    {
        path = wave_path;
        model.trace(trace, 99);
        trace->set_time_unit("1ns");
        trace->set_time_resolution("1ns");
        attempt([&] { trace->open(wave_path); });
        flush_scratch_files();
    }

    void dump(uint64_t time)
    {
        attempt([&] { trace->dump(time); });
    }

    void close()
    {
        flush_scratch_files();
        attempt([&] { close_or_set_errno(); });
        if (!failure) {
            delete trace;
            return;
        }

        // The writer is abandoned, as even its destructor may crash now.
        unlink((path + ".hier").c_str());
        if (truncate(path.c_str(), 0) != 0) { // a device or a pipe
            std::fprintf(stderr, "mfmasim: cannot write %s: %s\n", path.c_str(), strerror(failure));
            std::exit(2);
        }
    }

  private:
    std::string path;
    int failure = 0;

    // The FST writer checks no write, so errno is the only witness.
    template <typename Step>
    void attempt(Step step)
    {
        if (failure)
            return;
        errno = 0;
        step();
        if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)
            failure = errno;
    }

    // On closing, the FST writer of Verilator 5.052 aborts if a write has failed.
    void close_or_set_errno()
    {
        static sigjmp_buf aborted;
        const auto usual = std::signal(SIGABRT, [](int) { siglongjmp(aborted, 1); });

        if (sigsetjmp(aborted, 1) == 0)
            trace->close();
        else
            errno = EIO;
        std::signal(SIGABRT, usual);
    }

#ifdef MFMA_FST
    VerilatedFstC *trace = new VerilatedFstC;

    // The writer maps them into memory, and faults on a page that never reached the disk.
    void flush_scratch_files()
    {
        attempt([] { std::fflush(nullptr); });
    }
#else
    struct File : VerilatedVcdFile {
        int &failure;

        explicit File(int &failure) : failure(failure)
        {
        }

        ssize_t write(const char *bytes, ssize_t size) override
        {
            const ssize_t written = failure ? size : VerilatedVcdFile::write(bytes, size);

            if (written >= 0 || errno == EAGAIN || errno == EINTR)
                return written;
            failure = errno;
            return size;
        }
    } file{failure};
    VerilatedVcdC *trace = new VerilatedVcdC(&file);

    void flush_scratch_files()
    {
    }
#endif
};

#endif
