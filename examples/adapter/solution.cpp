// A contestant's solution: correct, and far from optimal. It bisects, and believes an answer once
// it has come more often than there are lies.
#include <numeric>

#include "guess.h"

int find_number(int n, int lies) {
    int first = 1, last = n;
    while (first < last) {
        int middle = (first + last) / 2, yes = 0, no = 0;
        std::vector<int> lower(middle - first + 1);
        std::iota(lower.begin(), lower.end(), first);
        while (yes <= lies && no <= lies) ++(ask(lower) ? yes : no);
        if (yes > lies) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}
