/* The matrix instructions, listed apart from the library's table, in the older spelling. */
#ifndef TESTBENCH_UNIT_FORMS_H
#define TESTBENCH_UNIT_FORMS_H

#include <stdio.h>

#include "support.h"

struct form {
    char mnemonic[48];
    int arch, size, k, blocks;
    int input_bits, result_bits;
    bool sparse;
};

struct forms {
    struct form item[128];
    int count;
};

struct family {
    int first_arch, last_arch;
    const char *result, *type;
    int input_bits;
    int blocked_k; /* of the three forms with several blocks, or 0 */
    int k;         /* of the 32x32 form; the 16x16 one has twice that */
    bool has_sparse;
};

static const struct family families[] = {
    {1, 3, "f32", "f32", 32, 1, 2, false},     {1, 2, "f32", "f16", 16, 4, 8, false},
    {1, 2, "i32", "i8", 8, 4, 8, false},       {1, 2, "f32", "bf16", 16, 2, 4, false},
    {2, 2, "f32", "bf16_1k", 16, 4, 8, false}, {3, 3, "f32", "f16", 16, 4, 8, true},
    {3, 3, "f32", "bf16", 16, 4, 8, true},     {3, 3, "i32", "i8", 8, 4, 16, true},
    {3, 3, "f32", "xf32", 32, 0, 4, false},    {3, 3, "f32", "fp8_fp8", 8, 0, 16, true},
    {3, 3, "f32", "fp8_bf8", 8, 0, 16, true},  {3, 3, "f32", "bf8_fp8", 8, 0, 16, true},
    {3, 3, "f32", "bf8_bf8", 8, 0, 16, true},  {2, 3, "f64", "f64", 64, 0, 0, false},
};

static inline void add_form(struct forms *forms, const struct family *family, struct form form)
{
    snprintf(form.mnemonic, sizeof form.mnemonic, "v_%s_%s_%dx%dx%d%s",
             form.sparse ? "smfmac" : "mfma", family->result, form.size, form.size, form.k,
             family->type);
    form.input_bits = family->input_bits;
    form.result_bits = family->input_bits == 64 ? 64 : 32;
    forms->item[forms->count++] = form;
}

static inline void add_family(struct forms *forms, const struct family *family, int arch)
{
    const int k = family->k, blocked_k = family->blocked_k, f64_k = k ? 0 : 4;
    const int sparse_k = family->has_sparse ? 2 * k : 0;
    const struct {
        int size, k, blocks;
        bool sparse;
    } shapes[] = {{32, blocked_k, 2, false}, {16, blocked_k, 4, false},   {4, blocked_k, 16, false},
                  {32, k, 1, false},         {16, 2 * k, 1, false},       {16, f64_k, 1, false},
                  {4, f64_k, 4, false},      {16, 2 * sparse_k, 1, true}, {32, sparse_k, 1, true}};

    for (size_t i = 0; i < COUNT(shapes); i++) {
        if (shapes[i].k)
            add_form(forms, family,
                     (struct form){.arch = arch,
                                   .size = shapes[i].size,
                                   .k = shapes[i].k,
                                   .blocks = shapes[i].blocks,
                                   .sparse = shapes[i].sparse});
    }
}

static inline void list_forms(struct forms *forms)
{
    forms->count = 0;
    for (size_t i = 0; i < COUNT(families); i++) {
        for (int arch = families[i].first_arch; arch <= families[i].last_arch; arch++)
            add_family(forms, &families[i], arch);
    }
    assert_int_equal(forms->count, 93);
}

#endif
