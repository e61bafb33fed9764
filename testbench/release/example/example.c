/* 2048 * 2048 - 2048 * 2048 - 2^-10, as an MI300X computes it. */
#include <stdio.h>

#include <mfmasim.h>

int main(void)
{
    const uint64_t a[] = {0x6800, 0x6800}, b[] = {0x6800, 0xe800};
    mfmasim_unit *unit;
    char message[200];
    uint64_t d;

    if (mfmasim_unit_create("mi300x.f16", &unit, message, sizeof message) != MFMASIM_OK) {
        fprintf(stderr, "%s\n", message);
        return 1;
    }
    if (mfmasim_dot(unit, a, b, 2, mfmasim_encode(unit, MFMASIM_C, -0x1p-10), &d) == MFMASIM_OK)
        printf("%s %g\n", mfmasim_unit_name(unit), mfmasim_decode(unit, MFMASIM_C, d));
    mfmasim_unit_destroy(unit);
    return 0;
}
