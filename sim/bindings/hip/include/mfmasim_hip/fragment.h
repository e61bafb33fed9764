// What nvcuda::wmma and rocWMMA have in common. Neither documents which lane holds which element.
// Here lane after lane holds consecutive ones: of A and the accumulator by rows, of B by columns.
#pragma once
#pragma clang system_header

#include <mfmasim_hip/halves.h>
#include <mfmasim_hip/lanes.h>
#include <vector>

namespace mfmasim
{

struct tf32;

struct xf32 {
    float value;

    xf32() = default;
    xf32(float value) : value(value) {}
    operator float() const { return value; }
};

template <class T> struct element;

#define MFMASIM_ELEMENT(T, Stored, name)                                                           \
    template <> struct element<T> {                                                                \
        using stored = Stored;                                                                     \
        static constexpr const char *format = name;                                                \
    };

MFMASIM_ELEMENT(__half, __half, "f16")
MFMASIM_ELEMENT(_Float16, _Float16, "f16")
MFMASIM_ELEMENT(__hip_bfloat16, __hip_bfloat16, "bf16")
MFMASIM_ELEMENT(tf32, float, "tf32")
MFMASIM_ELEMENT(xf32, xf32, "xf32")
MFMASIM_ELEMENT(float, float, "f32")
MFMASIM_ELEMENT(double, double, "f64")
MFMASIM_ELEMENT(signed char, signed char, "i8")
MFMASIM_ELEMENT(int, int, "i32")

namespace wmma
{

struct matrix_a {
};
struct matrix_b {
};
struct accumulator {
};
struct row_major {
};
struct col_major {
};

enum layout_t { mem_row_major, mem_col_major };

template <int Lanes, class Use, int M, int N, int K, class T, class Layout> struct tile {
    using element_type = typename element<T>::stored;
    using storage_element_type = element_type;

    static constexpr bool is_a = std::is_same<Use, matrix_a>::value,
                          is_b = std::is_same<Use, matrix_b>::value;
    static constexpr int lanes = Lanes, lines = is_b ? N : M, length = is_a || is_b ? K : N;
    enum : int { num_elements = lines * length / Lanes, num_storage_elements = num_elements };
    static_assert(lines * length % Lanes == 0, "the lanes cannot share a fragment of this size");

    element_type x[num_elements];

    element_type &operator[](size_t i) { return x[i]; }
    const element_type &operator[](size_t i) const { return x[i]; }
    static constexpr unsigned size() { return num_elements; }

    static constexpr layout_t layout()
    {
        static_assert(!std::is_void<Layout>::value,
                      "name the layout: mem_row_major or mem_col_major");
        return std::is_same<Layout, row_major>::value ? mem_row_major : mem_col_major;
    }

    // Lane 0 calls move(element, its offset in memory) for the elements of every lane.
    template <class Move>
    void visit(mfmasim_hip_call call, size_t stride, layout_t order, Move move) const
    {
        void *const *all = mfmasim_hip_gather(call, Lanes, const_cast<tile *>(this));

        for (int i = 0; all && i < lines * length; i++) {
            const size_t line = i / length, place = i % length;

            move(static_cast<tile *>(all[i / num_elements])->x[i % num_elements],
                 (order == mem_col_major) == is_b ? line * stride + place : place * stride + line);
        }
    }
};

template <class Tile> void fill_fragment(Tile &tile, const typename Tile::element_type &value)
{
    std::fill_n(tile.x, Tile::size(), value);
}

template <class Tile>
void load_matrix_sync(Tile &tile, const typename Tile::element_type *memory, size_t stride,
                      layout_t order = Tile::layout(), MFMASIM_HERE)
{
    tile.visit(at.of("load_matrix_sync"), stride, order,
               [&](auto &x, size_t offset) { x = memory[offset]; });
}

template <class Tile>
void store_matrix_sync(typename Tile::element_type *memory, const Tile &tile, size_t stride,
                       layout_t order = Tile::layout(), MFMASIM_HERE)
{
    tile.visit(at.of("store_matrix_sync"), stride, order,
               [&](auto &x, size_t offset) { memory[offset] = x; });
}

template <int Lanes, int M, int N, int K, class In, class Out, class LA, class LB, class LC,
          class LD>
void mma_sync(tile<Lanes, accumulator, M, N, K, Out, LD> &d,
              const tile<Lanes, matrix_a, M, N, K, In, LA> &a,
              const tile<Lanes, matrix_b, M, N, K, In, LB> &b,
              const tile<Lanes, accumulator, M, N, K, Out, LC> &c, bool saturate = false,
              MFMASIM_HERE)
{
    using Factor = typename element<In>::stored;
    struct operands {
        const Factor *a, *b;
        const Out *c;
        Out *d;
    } own = {a.x, b.x, c.x, d.x};
    void *const *all = mfmasim_hip_gather(at.of("mma_sync"), Lanes, &own);

    if (saturate)
        mfmasim_hip_refuse(at.of("mma_sync"), "saturation is not modelled here");
    if (!all)
        return;

    std::vector<Factor> whole_a, whole_b;
    std::vector<Out> sum;

    for (int lane = 0; lane < Lanes; lane++) {
        const operands &its = *static_cast<operands *>(all[lane]);

        whole_a.insert(whole_a.end(), its.a, its.a + a.size());
        whole_b.insert(whole_b.end(), its.b, its.b + b.size());
        sum.insert(sum.end(), its.c, its.c + c.size());
    }

    const mfmasim_hip_product product = {element<In>::format, element<Out>::format, M,         N, K,
                                         whole_a.data(),      whole_b.data(),       sum.data()};

    mfmasim_hip_multiply(at.of("mma_sync"), &product);
    for (int lane = 0; lane < Lanes; lane++)
        std::copy_n(&sum[lane * d.size()], d.size(), static_cast<operands *>(all[lane])->d);
}

} // namespace wmma
} // namespace mfmasim
