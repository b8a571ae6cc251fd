#include <stdio.h>

enum { NODES = 1000001 };

/* Edges 2i and 2i + 1 are the two directions of one road. Depth starts at 1. */
static int coins[NODES], first_edge[NODES], next_edge[2 * NODES], target[2 * NODES], depth[NODES], queue[NODES];

int main(void) {
    int nodes, queued = 1, total = 0, has_large_heap = 0;
    scanf("%d", &nodes);
    for (int node = 1; node <= nodes; node++) scanf("%d", &coins[node]);
    for (int edge = 2; edge < 2 * nodes; edge++) {
        int node;
        scanf("%d", &node);
        target[edge ^ 1] = node;
        next_edge[edge] = first_edge[node];
        first_edge[node] = edge;
    }
    queue[0] = depth[1] = 1;
    for (int i = 0; i < queued; i++) {
        int node = queue[i], counts = depth[node] % 2 == 0;
        if (counts) total ^= coins[node];
        if (counts && coins[node] > 1) has_large_heap = 1;
        for (int edge = first_edge[node]; edge; edge = next_edge[edge]) {
            if (depth[target[edge]]) continue;
            depth[target[edge]] = depth[node] + 1;
            queue[queued++] = target[edge];
        }
    }
    puts(total == (has_large_heap ? 0 : 1) ? "Bajton" : "Biton");
    return 0;
}
