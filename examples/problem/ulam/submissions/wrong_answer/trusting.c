/* Plain bisection, which believes every answer. */
#include <stdio.h>

int main(void)
{
    int low = 0, end, lies;
    char answer[4];

    if (scanf("%d %d", &end, &lies) != 2)
        return 0;
    while (end - low > 1) {
        int middle = (low + end) / 2;

        printf("? 1 %d-%d\n", low, middle - 1);
        fflush(stdout);
        if (scanf("%3s", answer) != 1)
            return 0;
        if (answer[0] == 'Y')
            end = middle;
        else
            low = middle;
    }
    printf("! %d\n", low);
    return 0;
}
