#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// One product's bit patterns, and the E8M0 scales that cover it.
struct Term {
    uint64_t a, b;
    uint32_t scale_a, scale_b;
};

// The kernel replaces `sum`, which starts as c, by d.
struct Row {
    size_t first, count;
    uint64_t sum;
};

enum { SCALE_OF_ONE = 0x7f, SCALE_BLOCK = 32 };

// Product k of a row. Its last block is filled up with +0. If the instruction has more blocks
// after that, they get -0 where the format has one, because adding -0 changes no sum.
__device__ inline Term term_at(const Term *terms, const Row &row, size_t k)
{
    if (k < row.count)
        return terms[row.first + k];
    return {k / BLOCK == (row.count - 1) / BLOCK ? 0 : MINUS_ZERO, 0, SCALE_OF_ONE, SCALE_OF_ONE};
}

static void launch(const Term *terms, Row *rows, size_t count, size_t longest);

static void require(bool holds, const std::string &complaint)
{
    if (!holds) {
        std::cerr << "capture: " << complaint << "\n";
        std::exit(2);
    }
}

static void check(GPU(Error_t) status)
{
    require(status == GPU(Success), GPU(GetErrorString)(status));
}

// Reads up to the next `|`: patterns of `bits` bits, and then scales if there is a `*`.
struct Field {
    std::vector<uint64_t> values, scales;
    bool valid = true;

    Field(std::istream &line, int bits)
    {
        bool scaled = false;

        for (std::string word; line >> word && word != "|";) {
            char *end;
            const uint64_t value = std::strtoull(word.c_str(), &end, 16);

            if (word == "*" && SCALED) {
                scaled = true;
                continue;
            }
            valid = valid && !*end && value >> ((scaled ? 8 : bits) - 1) < 2;
            (scaled ? scales : values).push_back(value);
        }

        const size_t blocks = (values.size() + SCALE_BLOCK - 1) / SCALE_BLOCK;

        if (!scaled)
            scales.assign(blocks, SCALE_OF_ONE);
        valid = valid && line && blocks && scales.size() == blocks;
    }
};

template <class T>
static T *copy_to_gpu(const std::vector<T> &items)
{
    T *copy;

    check(GPU(Malloc)(&copy, items.size() * sizeof(T)));
    check(GPU(Memcpy)(copy, items.data(), items.size() * sizeof(T), GPU(MemcpyHostToDevice)));
    return copy;
}

int main()
{
    std::vector<std::string> lines;
    std::vector<Term> terms;
    std::vector<Row> rows;
    size_t longest = 0;

    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        lines.push_back(line);
        line = line.substr(0, line.find('#'));
        if (line.find('?') == line.npos || line.find('|') == line.npos)
            continue;

        std::istringstream words(line);
        const Field a(words, A_BITS), b(words, B_BITS), c(words, C_BITS);

        require(a.valid && b.valid && c.valid && a.values.size() == b.values.size() &&
                    c.values.size() == 1,
                "line " + std::to_string(lines.size()) +
                    " is no row 'a... | b... | c | ?' of " UNIT);
        rows.push_back({terms.size(), a.values.size(), c.values[0]});
        longest = std::max(longest, a.values.size());
        for (size_t k = 0; k < a.values.size(); k++)
            terms.push_back({a.values[k], b.values[k], uint32_t(a.scales[k / SCALE_BLOCK]),
                             uint32_t(b.scales[k / SCALE_BLOCK])});
    }
    require(!rows.empty(), "standard input has no row whose d is '?'");

    Term *gpu_terms = copy_to_gpu(terms);
    Row *gpu_rows = copy_to_gpu(rows), *row = rows.data();

    launch(gpu_terms, gpu_rows, rows.size(), longest);
    check(GPU(GetLastError)());
    check(GPU(Memcpy)(row, gpu_rows, rows.size() * sizeof(Row), GPU(MemcpyDeviceToHost)));
    check(GPU(Free)(gpu_terms));
    check(GPU(Free)(gpu_rows));
    for (std::string &line : lines) {
        const size_t comment = line.find('#'), mark = line.find('?');
        char digits[17];

        if (mark < comment && line.find('|') < comment) {
            std::snprintf(digits, sizeof digits, "%0*llx", C_BITS / 4,
                          static_cast<unsigned long long>(row++->sum));
            line.replace(mark, 1, digits);
        }
        std::cout << line << '\n';
    }
    require(bool(std::cout.flush()), "cannot write the rows");
}
