#include <stdio.h>

static int strips[3], value[1001], reached_from[4096];

int main(void) {
    int boards, length, known = 0;
    scanf("%d %d %d %d", &strips[0], &strips[1], &strips[2], &boards);
    while (boards--) {
        scanf("%d", &length);
        while (known < length) {
            known++;
            for (int i = 0; i < 3; i++)
                for (int left = 0, right = known - strips[i]; left <= right; left++, right--)
                    reached_from[value[left] ^ value[right]] = known;
            while (reached_from[value[known]] == known) value[known]++;
        }
        puts(value[length] ? "1" : "2");
    }
    return 0;
}
