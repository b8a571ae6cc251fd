#include <stdio.h>

int main(void) {
    int cases, rows, columns, row[50];
    scanf("%d", &cases);
    while (cases--) {
        int total = 0;
        scanf("%d %d", &rows, &columns);
        while (rows--) {
            int value = 0;
            for (int i = 0; i < columns; i++) scanf("%d", &row[i]);
            for (int i = columns - 1; i >= 0; i--) value = row[i] > value ? row[i] : row[i] - 1;
            total ^= value;
        }
        puts(total ? "FIRST" : "SECOND");
    }
    return 0;
}
