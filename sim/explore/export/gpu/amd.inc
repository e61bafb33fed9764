template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));

// A wavefront takes 16 rows. Row r is row r of A and column r of B, so its result is D[r][r].
enum { SIZE = 16, LANES = 64, GROUPS = LANES / SIZE };

// The registers of A or B in a lane of `group`. A lane has one run of consecutive k, or two runs
// if they take eight registers.
template <class Operand, int BITS>
__device__ Operand operand(const Term *terms, const Row &row, size_t first, int group, bool is_b)
{
    const int items = K / GROUPS, run = items * BITS == 256 ? items / 2 : items;
    uint32_t words[9] = {};
    Operand registers;

    for (int item = 0; item < items; item++) {
        const Term term =
            term_at(terms, row, first + run * (group + item / run * GROUPS) + item % run);
        const uint64_t bits = (is_b ? term.b : term.a) << item * BITS % 32;

        words[item * BITS / 32] |= uint32_t(bits);
        words[item * BITS / 32 + 1] |= uint32_t(bits >> 32);
    }
    __builtin_memcpy(&registers, words, sizeof registers);
    return registers;
}

__global__ void fill_in(const Term *terms, Row *rows, size_t count, size_t longest)
{
    const int r = threadIdx.x % SIZE, group = threadIdx.x / SIZE;
    const size_t index = size_t(blockIdx.x) * SIZE + r;
    const Row row = rows[index < count ? index : count - 1];
    const int owner = C_BITS == 64 ? r % 4 : r / 4, item = C_BITS == 64 ? r / 4 : r % 4;
    uint64_t sum = row.sum;

    for (size_t first = 0; first < longest; first += K) {
        const auto a = operand<A_TYPE, A_BITS>(terms, row, first, group, false);
        const auto b = operand<B_TYPE, B_BITS>(terms, row, first, group, true);
        [[maybe_unused]] const Term lead = term_at(terms, row, first + group * SCALE_BLOCK);
        C_TYPE element;

        __builtin_memcpy(&element, &sum, sizeof element);

        const Vector<C_TYPE, 4> c = {element, element, element, element}, d = INSTRUCTION;

        element = d[item];
        if (first < row.count)
            __builtin_memcpy(&sum, &element, sizeof element);
    }
    if (index < count && group == owner)
        rows[index].sum = sum;
}

static void launch(const Term *terms, Row *rows, size_t count, size_t longest)
{
    hipLaunchKernelGGL(fill_in, dim3((count + SIZE - 1) / SIZE), dim3(LANES), 0, 0, terms, rows,
                       count, longest);
}
