#include "cli/diff.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

static const char *name_of(const struct diff *diff, int s)
{
    return diff->sides[s].unit.name;
}

static int name_width(const struct diff *diff)
{
    return max_int((int)strlen(name_of(diff, 0)), (int)strlen(name_of(diff, 1)));
}

static void print_summary(const struct diff *diff)
{
    const struct product *product = &diff->product;
    const struct disagreement *found = &diff->disagreement;

    printf("%s against %s: A is %zux%zu %s, B is %zux%zu %s\n", name_of(diff, 0), name_of(diff, 1),
           product->m, product->k, product->stored.a.format.name, product->k, product->n,
           product->stored.b.format.name);
    printf("%zu of %zu elements differ (%.3g%%).\n", found->differ, product_size(product),
           100 * (double)found->differ / (double)product_size(product));
    if (found->zero_signs)
        printf("Not counted: %zu that are +0 on one unit and -0 on the other.\n",
               found->zero_signs);
    if (found->nan_pairs)
        printf("Not counted: %zu that are NaN on both.\n", found->nan_pairs);
}

static void print_conversions(const struct diff *diff, int s)
{
    const struct side *side = &diff->sides[s];
    const struct format *const formats[3] = {&side->unit.a, &side->unit.b, &side->unit.out};

    for (int i = 0; i < 3; i++) {
        const mfmasim_changes *changes = &diff->report[s].changes[i];

        if (changes->rounded || changes->overflowed || changes->vanished)
            printf("%c to %s for %s: %" PRIu64 " rounded, %" PRIu64 " overflowed, %" PRIu64
                   " vanished.\n",
                   'A' + i, formats[i]->name, side->unit.name, changes->rounded,
                   changes->overflowed, changes->vanished);
    }
    if (side_can_misread(side, &diff->product))
        printf("%s reads the other fp8 encoding, where the same byte is worth %s as much.\n%s\n",
               side->unit.name, side->unit.a.kind == FORMAT_FNUZ ? "half" : "twice",
               side->same_bytes ? "It was given the stored bytes."
                                : "Its operands were converted by value; if your code only copies "
                                  "the bytes, add --same-bytes.");
}

static void print_accuracy(const struct diff *diff, const struct accuracy *x,
                           const struct accuracy *y)
{
    const struct accuracy *const both[2] = {x, y};
    const int width = name_width(diff);

    printf("  %*s  relative norm  worst ulps  bias, ulps  away from 0\n", width, "");
    for (int s = 0; s < 2; s++) {
        const struct accuracy *it = both[s];

        printf("  %-*s", width, name_of(diff, s));
        if (it->measured)
            printf("  %13.3g  %10.4g  %+10.3g  %+11.3g\n", it->norm, it->worst_ulps, it->bias_ulps,
                   it->magnitude_ulps);
        else
            puts("  nothing finite to measure");
    }
    for (int s = 0; s < 2; s++) {
        if (both[s]->nans || both[s]->infinities)
            printf("  Left out for %s: %zu NaN and %zu infinite results.\n", name_of(diff, s),
                   both[s]->nans, both[s]->infinities);
        if (both[s]->missed_zeros)
            printf("  In the norm only, for %s: %zu results that should be 0 and are not.\n",
                   name_of(diff, s), both[s]->missed_zeros);
    }
}

static void print_finding(const struct diff *diff, int rank)
{
    const struct finding *finding = &diff->findings.item[rank];
    const struct cause_words *words = &cause_words[finding->cause];

    printf("  %d. %s: ", rank + 1, words->title);
    printf(finding->share < 0.001 ? "under 0.1%% of the gap" : "%.1f%% of the gap",
           100 * finding->share);
    if (finding->partner != CAUSES)
        printf(", together with %s", cause_words[finding->partner].title);
    putchar('\n');
    for (int s = 0; s < 2; s++) {
        if (finding->count[s])
            printf("     %s: %" PRIu64 " %s\n", name_of(diff, s), finding->count[s],
                   words->counted);
    }
    for (int s = 0; s < 2; s++) {
        if (finding->switched.text[s][0])
            printf("     switch on %s: %s\n", name_of(diff, s), finding->switched.text[s]);
    }
    printf("     step %d: the gap goes from %.2g to %.2g, and differing elements from %zu to %zu\n",
           finding->step, finding->before.gap, finding->after.gap, finding->before.differ,
           finding->after.differ);
}

static void print_causes(const struct diff *diff)
{
    const struct findings *findings = &diff->findings;

    puts("\nCauses, each confirmed by switching it off (every step keeps the earlier switches):");
    if (diff->sample_rows * diff->sample_cols < product_size(&diff->product))
        printf("  On a sample of %zu rows by %zu columns through differing elements, seed %" PRIu64
               ".\n",
               diff->sample_rows, diff->sample_cols, diff->seed);
    for (int rank = 0; rank < findings->count; rank++)
        print_finding(diff, rank);
    if (findings->left.differ)
        printf("  Unexplained: %zu elements still differ, with a gap of %.2g.\n",
               findings->left.differ, findings->left.gap);
}

static void print_remedy(const struct diff *diff)
{
    const struct remedy *remedy = &diff->remedy;
    const int total = remedy->shift[0] + remedy->shift[1];

    if (!remedy->found) {
        puts("\nRemedy: none found by scaling or rounding the operands.");
        return;
    }
    puts("\nRemedy:");
    if (remedy->by_value)
        puts("  Convert the fp8 operands by value; do not copy their bytes.");
    if (remedy->round_first)
        puts("  Round A and B to 10 fraction bits, to nearest, before the unit truncates them.");
    for (int i = 0; i < 2; i++) {
        if (remedy->shift[i])
            printf("  Multiply %c by 2^%d before it is converted to the unit's format.\n", 'A' + i,
                   remedy->shift[i]);
    }
    if (total && diff->product.stored.c.data)
        printf("  Multiply C by 2^%d.\n", total);
    if (total)
        printf("  Multiply D by 2^%d afterwards, in a format that holds the result.\n", -total);
    printf("  Run that way, %zu of %zu elements differ, and the errors are:\n",
           remedy->after.differ, product_size(&diff->product));
    print_accuracy(diff, &remedy->accuracy[0], &remedy->accuracy[1]);
}

static void print_observed(const struct diff *diff)
{
    const struct likeness *x = &diff->report[0].likeness, *y = &diff->report[1].likeness;

    printf("\nObserved D, as %s: ", diff->observed.cast.name);
    if (!x->differ == !y->differ)
        puts(x->differ ? "neither unit gives these bits." : "both units give these bits.");
    else
        printf("%s gives these bits.\n", name_of(diff, x->differ != 0));
    for (int s = 0; s < 2; s++) {
        const struct likeness *it = &diff->report[s].likeness;

        printf("  %-*s  %zu differ", name_width(diff), name_of(diff, s), it->differ);
        if (it->differ && it->distance.measured)
            printf("; where finite, relative norm %.3g and worst %.4g ulps", it->distance.norm,
                   it->distance.worst_ulps);
        putchar('\n');
        if (it->if_same_bytes)
            puts("    It does give them with --same-bytes: the fp8 bytes were never converted.");
    }
}

static void print_worst(const struct diff *diff)
{
    const size_t index = diff->disagreement.worst, n = diff->product.n;

    printf("\nWorst element: D[%zu, %zu], which should be %s\n", index / n, index % n,
           double_text((double)diff->product.exact[index]).text);
    for (int s = 0; s < 2; s++) {
        const struct format *out = &diff->sides[s].unit.out;
        const uint64_t bits = diff->report[s].worst_bits;

        printf("  %-*s  %s  %s\n", name_width(diff), name_of(diff, s), bits_text(out, bits).text,
               value_text(out, bits).text);
    }
    if (diff->report[0].worst_vector && diff->report[1].worst_vector)
        printf("\nAs vectors, for 'mfmasim replay':\n%s%s", diff->report[0].worst_vector,
               diff->report[1].worst_vector);
}

void diff_print_text(const struct diff *diff)
{
    print_summary(diff);
    for (int s = 0; s < 2; s++)
        print_conversions(diff, s);
    puts("\nError against the exact product of the operands as stored:");
    print_accuracy(diff, &diff->report[0].accuracy, &diff->report[1].accuracy);
    if (diff->undefined)
        printf("  Left out for both: %zu elements with a NaN or infinite operand.\n",
               diff->undefined);
    if (diff->observed.d.data)
        print_observed(diff);
    if (diff->disagreement.differ) {
        print_causes(diff);
        print_remedy(diff);
        print_worst(diff);
    }
}
