/* An optimal program for one lie and up to 10^18 numbers, as a contestant might write it: each question
   evens out the volumes of its two answers. tests/judge/bugs.rs plants bugs in it. */
#include <stdio.h>

#define MAX_RANGES 80

typedef long long number;

/* The truthful numbers are low to end - 1. Those that contradict one answer are in the ranges. */
static number low, end, from[MAX_RANGES], to[MAX_RANGES];
static int ranges;

/* Pelc's formula. */
static int questions_for(number n) {
    int q = 0;
    while (n > 1 && (__int128) n * (q + 1) + (n % 2 ? q - 1 : 0) > (__int128) 1 << q) q++;
    return q;
}

static void add(number first, number past) {
    if (first >= past) return;
    from[ranges] = first;
    to[ranges++] = past;
}

static number suspects(void) {
    number count = 0;
    for (int i = 0; i < ranges; i++) count += to[i] - from[i];
    return count;
}

static int ask(int left) {
    number middle = (low + end + 1) / 2, cut[MAX_RANGES], wanted = suspects();
    int items = middle > low, old = ranges;
    char answer[8];
    /* An odd truthful number outweighs left - 1 of the others. */
    if ((end - low) % 2) wanted -= left - 1;
    wanted = wanted < 0 ? 0 : (wanted + (low == end)) / 2;
    for (int i = 0; i < ranges; i++) {
        cut[i] = to[i] - from[i] < wanted ? to[i] : from[i] + wanted;
        wanted -= cut[i] - from[i];
        items += cut[i] > from[i];
    }

    printf("? %d", items);
    if (middle > low) printf(" %lld-%lld", low, middle - 1);
    for (int i = 0; i < ranges; i++)
        if (cut[i] > from[i]) printf(" %lld-%lld", from[i], cut[i] - 1);
    printf("\n");
    fflush(stdout);
    if (scanf("%7s", answer) != 1) return 0;

    ranges = 0;
    if (answer[0] == 'Y') {
        for (int i = 0; i < old; i++) add(from[i], cut[i]);
        add(middle, end);
        end = middle;
    } else {
        for (int i = 0; i < old; i++) add(cut[i], to[i]);
        add(low, middle);
        low = middle;
    }
    return 1;
}

int main(void) {
    number n, lies;
    while (scanf("%lld %lld", &n, &lies) == 2) {
        int left = questions_for(n);
        low = ranges = 0;
        end = n;
        while (end - low + suspects() > 1)
            if (!ask(left--)) return 0;
        number found = low < end ? low : from[0];
        printf("! %lld\n", found);
        fflush(stdout);
    }
    return 0;
}
