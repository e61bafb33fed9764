// Reads A (M x K), B (K x N) and C (M x N) as raw rows from standard input, and writes D likewise.
// The file that includes it has the types In and Out, GPU(Name), and multiply().
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T>
static T *read_matrix(size_t count)
{
    std::vector<char> bytes(count * sizeof(T));
    T *matrix;

    if (std::fread(bytes.data(), sizeof(T), count, stdin) != count ||
        GPU(Malloc)(&matrix, bytes.size()) != GPU(Success) ||
        GPU(Memcpy)(matrix, bytes.data(), bytes.size(), GPU(MemcpyHostToDevice)) != GPU(Success))
        std::exit(3);
    return matrix;
}

int main(int, char **argv)
{
    const int m = std::atoi(argv[1]), n = std::atoi(argv[2]), k = std::atoi(argv[3]);
    const In *a = read_matrix<In>(m * k), *b = read_matrix<In>(k * n);
    Out *sum = read_matrix<Out>(m * n);
    std::vector<char> d(m * n * sizeof(Out));

    multiply(a, b, sum, m, n, k);
    if (GPU(GetLastError)() != GPU(Success) ||
        GPU(Memcpy)(d.data(), sum, d.size(), GPU(MemcpyDeviceToHost)) != GPU(Success))
        return 4;
    return std::fwrite(d.data(), 1, d.size(), stdout) != d.size();
}
