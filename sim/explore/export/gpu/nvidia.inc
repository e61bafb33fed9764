// A block of threads takes one row. Every row of A and every column of B is the same, so every
// element of D is the result.
enum { PER_REGISTER = 32 / A_BITS, LANES_ALONG_K = K * A_BITS < 128 ? 1 : 4 };

// One register of A or B, from product `first` on.
__device__ uint32_t operand(const Term *terms, const Row &row, size_t first, bool is_b)
{
    uint32_t word = 0;

    for (int i = 0; i < PER_REGISTER; i++) {
        const Term term = term_at(terms, row, first + i);

        word |= uint32_t(is_b ? term.b : term.a) << i * A_BITS;
    }
    return word;
}

__global__ void fill_in(const Term *terms, Row *rows)
{
    const Row row = rows[blockIdx.x];
    uint32_t d = uint32_t(row.sum) * (C_BITS == 16 ? 0x10001 : 1);

    for (size_t first = 0; first < row.count; first += K) {
        const size_t low = first + threadIdx.x % LANES_ALONG_K * PER_REGISTER;
        const size_t high = low + LANES_ALONG_K * PER_REGISTER;
        const uint32_t a0 = operand(terms, row, low, false), a1 = operand(terms, row, high, false);
        const uint32_t b0 = operand(terms, row, low, true), b1 = operand(terms, row, high, true);
        uint32_t c[8] = {d, d, d, d, d, d, d, d};
        uint64_t descriptor = 0;

#if THREADS == 128
        // wgmma reads B from shared memory: two tiles, 128 bytes apart, of 8 columns by 16 bytes.
        __shared__ __align__(128) uint32_t tiles[2][32];

        __syncthreads();
        if (threadIdx.x < 32) {
            tiles[0][threadIdx.x] = b0;
            tiles[1][threadIdx.x] = b1;
        }
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
        __syncthreads();
        descriptor = (__cvta_generic_to_shared(tiles) >> 4 & 0x3fff) | 8ull << 16 | 8ull << 32;
#endif
        asm volatile(INSTRUCTION
                     : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]), "+r"(c[4]), "+r"(c[5]),
                       "+r"(c[6]), "+r"(c[7])
                     : "r"(a0), "r"(a1), "r"(b0), "r"(b1), "l"(descriptor) // %8 to %12
                     : "memory");
        d = c[0];
    }
    if (threadIdx.x == 0)
        rows[blockIdx.x].sum = C_BITS == 16 ? d & 0xffff : d;
}

static void launch(const Term *terms, Row *rows, size_t count, size_t)
{
    fill_in<<<count, THREADS>>>(terms, rows);
}
