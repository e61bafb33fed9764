// The program for one 32 x 32 tile of D = A * B, in LLVM's syntax. It runs on all three
// architectures, so it keeps the longest of their wait states.
#ifndef EXAMPLE_KERNEL_H
#define EXAMPLE_KERNEL_H

#include <string>
#include <vector>

namespace kernel
{

constexpr int size = 64;     // A, B and D are size x size
constexpr int fragment = 16; // one instruction's matrices are fragment x fragment
constexpr int steps = size / fragment;
constexpr int side = 2; // fragments along a tile

// A and B take two v registers a fragment, and D four a registers, which end up in v registers.
constexpr int a_first = 0, b_first = a_first + 2 * side * steps;
constexpr int d_first = b_first + 2 * side * steps, d_count = 4 * side * side;

inline std::string range(const char *file, int first, int count)
{
    return file + ("[" + std::to_string(first) + ":" + std::to_string(first + count - 1) + "]");
}

// Adds one step along K to fragment (row, column) of the tile.
inline std::string multiply(int row, int column, int step)
{
    const std::string d = range("a", 4 * (row * side + column), 4);

    return "v_mfma_f32_16x16x16f16 " + d + ", " +
           range("v", a_first + 2 * (row * steps + step), 2) + ", " +
           range("v", b_first + 2 * (column * steps + step), 2) + ", " + d;
}

inline std::vector<std::string> lines()
{
    std::vector<std::string> text;

    text.reserve(2 * d_count + side * side * steps + 2);
    for (int i = 0; i < d_count; i++)
        text.push_back("v_accvgpr_write_b32 a" + std::to_string(i) + ", 0");
    text.emplace_back("s_nop 1"); // 2 wait states from a vector write to a matrix instruction
    for (int i = 0; i < side * side * steps; i++) // accumulating needs none
        text.push_back(multiply(i / steps / side, i / steps % side, i % steps));
    text.emplace_back("s_nop 10");  // 11 from a result of 8 passes to a vector read
    for (int i = d_count; i-- > 0;) // the latest result first
        text.push_back("v_accvgpr_read_b32 v" + std::to_string(d_first + i) + ", a" +
                       std::to_string(i));
    return text;
}

} // namespace kernel

#endif
