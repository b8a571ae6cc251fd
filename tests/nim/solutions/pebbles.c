#include <stdio.h>

static int heaps[1001];

int main(void) {
    int cases, count, total = 0;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d", &count);
        for (int i = 1; i <= count; i++) scanf("%d", &heaps[i]);
        for (int i = count; i > 0; i -= 2) total ^= heaps[i] - heaps[i - 1];
        puts(total ? "TAK" : "NIE");
        total = 0; /* for the next case */
    }
    return 0;
}
