/* From the MI200 ISA guide's table 26, the MI300 guide's table 37, the CDNA4 guide's table 38 and
 * LLVM 22's hazard recogniser. CDNA1 is from LLVM alone. Of several rules that apply, the longest
 * counts. */
#include "tables/hazards.h"

enum { SINCE_CDNA2 = CDNA2 | CDNA3 | CDNA4 };
enum authority { GUIDE = 1, LLVM = 2 };
enum { BY_ANY_VECTOR = BY_VECTOR | BY_ACC_READ | BY_ACC_WRITE | BY_MATRIX };

struct rule {
    unsigned architectures;
    struct use producer, consumer;
    int waits[4]; /* after a producer of 2 (or none), 4, 8 and 16 passes */
    unsigned authorities;
    unsigned across; /* if not 0, the rule needs one of these between the two */
};

/* A rule counts as agreed too where the guide has no figure to set against LLVM's. */
#define AGREED GUIDE | LLVM, 0
#define GUIDE_ONLY GUIDE, 0
#define LLVM_ONLY LLVM, 0
#define ACROSS(party) GUIDE | LLVM, party

/* clang-format off */
static const struct rule rules[] = {
    {CDNA1 | CDNA2, {BY_MEMORY, STORES_WIDE}, {BY_ANY_VECTOR, WRITES},        {1},             AGREED},
    {CDNA3 | CDNA4, {BY_MEMORY, STORES_WIDE}, {BY_ANY_VECTOR, WRITES},        {2},             AGREED},

    {CDNA1, {BY_VECTOR, WRITES},      {BY_XDL | BY_ACC_WRITE, READS_INPUT},   {2},             AGREED},
    {CDNA1, {BY_VECTOR, WRITES},      {BY_MEMORY, READS_INPUT},               {2},             ACROSS(BY_ACC_READ | BY_ACC_WRITE)},
    {CDNA1, {BY_VALU, WRITES_EXEC},   {BY_XDL | BY_ACC_WRITE, ISSUES},        {4},             AGREED},
    {CDNA1, {BY_ACC_READ, WRITES},    {BY_XDL | BY_ACC_WRITE | BY_MEMORY, READS_INPUT}, {2},   AGREED},
    {CDNA1, {BY_ACC_WRITE, WRITES},   {BY_XDL | BY_ACC_READ, READS_INPUT},    {3},             AGREED},
    {CDNA1, {BY_ACC_WRITE, WRITES},   {BY_XDL, READS_C},                      {1},             AGREED},
    {CDNA1, {BY_XDL, READS_C},        {BY_ACC_WRITE, WRITES},                 {0, 0, 5, 13},   AGREED},
    {CDNA1, {BY_XDL, WRITES},         {BY_ACC_WRITE, WRITES},                 {1, 0, 7, 15},   AGREED},
    {CDNA1, {BY_XDL, WRITES},         {BY_ACC_READ, READS_INPUT},             {4, 0, 10, 18},  AGREED},
    {CDNA1, {BY_XDL, WRITES},         {BY_XDL, READS_INPUT},                  {4, 0, 4, 4},    AGREED},
    {CDNA1, {BY_XDL, WRITES},         {BY_XDL, READS_OVERLAP_C},              {2, 0, 2, 2},    AGREED},

    {SINCE_CDNA2,   {BY_VALU, WRITES},        {BY_MATRIX, READS_INPUT | READS_C},     {2},             AGREED},
    {SINCE_CDNA2,   {BY_DOT, WRITES},         {BY_MATRIX, READS_INPUT | READS_C},     {3},             GUIDE_ONLY},
    {SINCE_CDNA2,   {BY_DOT, WRITES},         {BY_VECTOR | BY_MEMORY, READS_INPUT | WRITES}, {3},      AGREED},
    {SINCE_CDNA2,   {BY_DOT, WRITES},         {BY_SAME_DOT, READS_INPUT},             {3},             AGREED},
    {SINCE_CDNA2,   {BY_VALU, WRITES_EXEC},   {BY_MATRIX, ISSUES},                    {4},             AGREED},
    {SINCE_CDNA2,   {BY_XDL, READS_C},        {BY_VECTOR, WRITES},                    {1, 3, 7, 15},   AGREED},
    {SINCE_CDNA2,   {BY_XDL, READS_C},        {BY_MEMORY, WRITES},                    {1, 3, 7, 15},   LLVM_ONLY}, /* seen in llc-19 */
    {SINCE_CDNA2,   {BY_XDL, WRITES},         {BY_MATRIX, READS_INPUT},               {5, 7, 11, 19},  AGREED},
    {SINCE_CDNA2,   {BY_XDL, WRITES},         {BY_VECTOR | BY_MEMORY, READS_INPUT | WRITES}, {5, 7, 11, 19}, AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, WRITES},       {BY_MATRIX | BY_VECTOR, READS_INPUT},   {0, 6, 11},      AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, WRITES},       {BY_VECTOR | BY_MEMORY, WRITES},        {0, 6, 11},      AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, WRITES},       {BY_MEMORY, READS_INPUT},               {0, 9, 18},      AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, WRITES},       {BY_DGEMM | BY_SGEMM, READS_OVERLAP_C}, {0, 4, 9},       AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, WRITES},       {BY_DGEMM, READS_SAME_C},               {0, 4, 0},       AGREED},
    {SINCE_CDNA2,   {BY_DGEMM, ISSUES},       {BY_FMA_F64, ISSUES},                   {0, 2, 2},       AGREED},

    {CDNA2, {BY_VECTOR, WRITES},      {BY_MEMORY, READS_INPUT},               {2},             ACROSS(BY_DGEMM)},
    {CDNA2, {BY_XDL, READS_C},        {BY_VECTOR, WRITES},                    {0, 0, 11, 19},  GUIDE_ONLY},
    {CDNA2, {BY_XDL, WRITES},         {BY_XDL, READS_OVERLAP_C},              {2, 0, 8, 16},   AGREED},
    {CDNA2, {BY_XDL, WRITES},         {BY_DGEMM, READS_OVERLAP_C},            {3, 0, 9, 17},   AGREED},

    {CDNA3 | CDNA4, {BY_XDL, WRITES},         {BY_MATRIX, READS_OVERLAP_C},           {3, 5, 9, 17},   AGREED},
    {CDNA3 | CDNA4, {BY_XDL, WRITES},         {BY_XDL | BY_SGEMM, READS_SAME_C},      {2, 0, 0, 0},    AGREED},
    {CDNA3 | CDNA4, {BY_XDL, WRITES},         {BY_SGEMM, READS_SAME_C},               {3, 0, 9, 17},   GUIDE_ONLY},
    {CDNA3 | CDNA4, {BY_SGEMM, WRITES},       {BY_MATRIX, READS_INPUT},               {4, 0, 10, 18},  AGREED},
    {CDNA3 | CDNA4, {BY_SGEMM, WRITES},       {BY_VECTOR | BY_MEMORY, READS_INPUT | WRITES}, {4, 0, 10, 18}, AGREED},
    {CDNA3 | CDNA4, {BY_SGEMM, WRITES},       {BY_SGEMM | BY_DGEMM, READS_OVERLAP_C}, {2, 0, 8, 16},   AGREED},
    {CDNA3,         {BY_SGEMM, WRITES},       {BY_XDL, READS_OVERLAP_C},              {2, 0, 8, 16},   GUIDE_ONLY},
    {CDNA3 | CDNA4, {BY_SGEMM, WRITES},       {BY_SGEMM, READS_SAME_C},               {2, 0, 0, 0},    AGREED},
    {CDNA3 | CDNA4, {BY_SGEMM, WRITES},       {BY_XDL, READS_SAME_C},                 {2, 0, 0, 0},    LLVM_ONLY},

    {CDNA4, {BY_XDL, READS_C},        {BY_MEMORY, WRITES},                    {1, 3, 7, 15},   AGREED},
    {CDNA4, {BY_XDL, WRITES},         {BY_MATRIX, READS_INPUT},               {5, 8, 12, 20},  AGREED},
    {CDNA4, {BY_XDL, WRITES},         {BY_VECTOR | BY_MEMORY, READS_INPUT | WRITES}, {5, 8, 12, 20}, AGREED},
    {CDNA4, {BY_XDL, WRITES},         {BY_MATRIX, READS_OVERLAP_C},           {3, 6, 10, 18},  AGREED},
    {CDNA4, {BY_XDL, WRITES},         {BY_XDL, READS_OVERLAP_C},              {4, 0, 0, 0},    AGREED},
    {CDNA4, {BY_XDL, WRITES},         {BY_SGEMM, READS_SAME_C},               {3, 0, 10, 18},  GUIDE_ONLY},
    {CDNA4, {BY_DGEMM, WRITES},       {BY_MATRIX | BY_VECTOR, READS_INPUT},   {0, 0, 0, 19},   AGREED},
    {CDNA4, {BY_DGEMM, WRITES},       {BY_VECTOR | BY_MEMORY, WRITES},        {0, 0, 0, 11},   AGREED},
    {CDNA4, {BY_DGEMM, WRITES},       {BY_VECTOR, WRITES},                    {0, 0, 0, 19},   GUIDE_ONLY},
    {CDNA4, {BY_DGEMM, WRITES},       {BY_MEMORY, READS_INPUT},               {0, 0, 0, 18},   AGREED},
    {CDNA4, {BY_DGEMM, WRITES},       {BY_DGEMM | BY_SGEMM, READS_OVERLAP_C}, {0, 0, 0, 17},   AGREED},
    {CDNA4, {BY_DGEMM, ISSUES},       {BY_FMA_F64, ISSUES},                   {0, 0, 0, 2},    AGREED},
};
/* clang-format on */

static unsigned party_on(const struct architecture *arch, unsigned party)
{
    return arch->one_file && (party & (BY_ACC_READ | BY_ACC_WRITE)) ? party | BY_VALU : party;
}

static bool covers(struct use rule, struct use use)
{
    return (rule.party & use.party) && (rule.access & use.access);
}

static bool applies(const struct rule *rule, const struct architecture *arch,
                    const struct encounter *encounter)
{
    return (rule->architectures & arch->member) && covers(rule->producer, encounter->producer) &&
           covers(rule->consumer, encounter->consumer) &&
           (!rule->across || (rule->across & encounter->between));
}

static int waits_by(enum authority authority, const struct architecture *arch,
                    struct encounter encounter)
{
    const int passes = encounter.passes;
    const int column = passes <= 2 ? 0 : passes == 4 ? 1 : passes == 8 ? 2 : 3;
    int waits = 0;

    if (encounter.consumer.access == READS_C_AT_OTHER_PACE)
        encounter.consumer.access = authority == LLVM ? READS_SAME_C : READS_OVERLAP_C;
    for (const struct rule *rule = rules; rule < rules + sizeof rules / sizeof *rules; rule++) {
        if ((rule->authorities & authority) && applies(rule, arch, &encounter) &&
            rule->waits[column] > waits)
            waits = rule->waits[column];
    }
    return waits;
}

struct distance hazard_distance(const struct architecture *arch, struct encounter encounter)
{
    encounter.producer.party = party_on(arch, encounter.producer.party);
    encounter.consumer.party = party_on(arch, encounter.consumer.party);

    const int guide = waits_by(GUIDE, arch, encounter), llvm = waits_by(LLVM, arch, encounter);

    return guide > llvm ? (struct distance){guide, llvm} : (struct distance){llvm, guide};
}

int hazard_reach(const struct architecture *arch, unsigned party, int passes)
{
    const unsigned any = ~0U;

    return hazard_distance(arch, (struct encounter){{party, any}, {any, any}, passes, any}).needed;
}
