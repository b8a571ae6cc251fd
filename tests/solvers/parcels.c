/* A right solution of `parcels` whose search is recursive, so a path of 10^6 nodes needs a deep stack. */
#include <stdio.h>

#define NODES 1000001

static int coins[NODES], first_edge[NODES], next_edge[2 * NODES], target[2 * NODES];
static int sum, has_large_pile;

static void visit(int node, int parent, int is_odd) {
    int edge;
    for (edge = first_edge[node]; edge; edge = next_edge[edge])
        if (target[edge] != parent) visit(target[edge], node, !is_odd);
    if (is_odd) {
        sum ^= coins[node];
        has_large_pile |= coins[node] > 1;
    }
}

int main(void) {
    int n, i;
    if (scanf("%d", &n) != 1) return 1;
    for (i = 1; i <= n; i++)
        if (scanf("%d", &coins[i]) != 1) return 1;
    for (i = 2; i < 2 * n; i++)
        if (scanf("%d", &target[i]) != 1) return 1;
    for (i = 2; i < 2 * n; i++) {
        next_edge[i] = first_edge[target[i ^ 1]];
        first_edge[target[i ^ 1]] = i;
    }
    visit(1, 0, 0);
    puts(sum == !has_large_pile ? "Bajton" : "Biton");
    return 0;
}
