/* A correct, slow program on the line protocol: it bisects, and repeats each question until one
   answer has come more often than there are lies. The tests put a fault where a comment says HOOK. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    long n, lies, games = 0, base = 0;
    char word[8], answers[1024];
    /* HOOK start */
    while (scanf("%ld %ld", &n, &lies) == 2) {
        long first = base, last = base + n - 1, yes = 0, no = 0, asked = 0;
        answers[0] = 0;
        games++;
        while (first < last) {
            long middle = (first + last) / 2;
            /* HOOK ask */
            printf("? 1 %ld-%ld\n", first, middle);
            fflush(stdout);
            if (scanf("%7s", word) != 1) return 0;
            answers[asked++] = word[0];
            answers[asked] = 0;
            if (word[0] == 'Y' ? ++yes <= lies : ++no <= lies) continue;
            if (word[0] == 'Y') last = middle; else first = middle + 1;
            yes = no = 0;
        }
        /* HOOK name */
        printf("! %ld\n", first);
        fflush(stdout);
        /* HOOK end */
    }
    return 0;
}
