#include <stdio.h>

static long long memo[40][2][64];

/* How many ways there are to choose `bits` more bits, below the bit `above`, that lose. */
static long long losing(int bits, int above, int value) {
    if (bits == 0) return value == 0;
    long long *known = &memo[bits][above][value];
    if (!*known) *known = 1 + losing(bits - 1, above, value) + losing(bits - 1, !above, value ^ (bits - 1));
    return *known - 1;
}

int main(void) {
    long long rank, board = 0;
    int value = 0;
    scanf("%lld", &rank);
    for (int bit = 38; bit >= 0; bit--) {
        int above = board & 1;
        long long with_zero = losing(bit, 0, above ? value ^ bit : value);
        board *= 2;
        if (rank >= with_zero) rank -= with_zero, board++;
        if ((board & 1) != above) value ^= bit;
    }
    printf("%lld\n", board);
    return 0;
}
