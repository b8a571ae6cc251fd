#include <stdio.h>

typedef long long number;

/* The xor of 0, 1, ..., last. */
static number xor_to(number last) {
    number by_remainder[4] = {last, 1, last + 1, 0};
    return by_remainder[last % 4];
}

int main(void) {
    int groups;
    long long first, count;
    number total = 0;
    scanf("%d", &groups);
    while (groups--) {
        scanf("%lld %lld", &first, &count);
        total ^= xor_to(first - 1) ^ xor_to(first + count - 1);
    }
    puts(total ? "tolik" : "bolik");
    return 0;
}
