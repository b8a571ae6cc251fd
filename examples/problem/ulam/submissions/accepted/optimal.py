"""Ulam's game on the line protocol, written by `ulam emit python`.

Plays 2048 numbers with 1 lie in at most 15 questions. It plays every N from
1 to 2048, and is optimal for each.

A number is a candidate until it contradicts too many answers, and its class
is how many more it may contradict. The volume of a position counts the
sequences of answers that its candidates could still bring about, and must
fit the 2^q sequences that q questions have. So each question splits the
volume as evenly as it can. That alone does not always win: a table, found
by search, also bounds how many candidates of each class an answer may
leave.
"""

import sys
from math import comb
from typing import NamedTuple

N = 2048
LIES = 1


class Node(NamedTuple):
    """Here at most most[k] candidates are of class k or higher."""

    yes: int
    no: int
    most: list[int]


class Run(NamedTuple):
    """Consecutive candidates of one class."""

    first: int
    size: int
    lies_left: int


def share_out(runs: list[Run], node: Node, questions: int) -> list[int]:
    """Decide how many candidates of each class go into the question."""
    sizes = [0] * (LIES + 1)
    for run in runs:
        sizes[run.lies_left] += run.size
    asked = [0] * (LIES + 1)
    excess = 0  # the volume after yes, less the volume after no
    higher = 0
    for k, size in reversed(list(enumerate(sizes))):
        if size > 0:
            weight = comb(questions - 1, k)
            fewest = max(0, size - (NODES[node.no].most[k] - higher))
            most = min(size, NODES[node.yes].most[k] - higher)
            asked[k] = min(max((size - excess // weight) // 2, fewest), most)
            excess += (2 * asked[k] - size) * weight
            higher += size
    return asked


def ask(runs: list[Run]) -> bool:
    """Ask whether the number is in one of these runs."""
    items = [f"{run.first}-{run.first + run.size - 1}" for run in runs]
    print("?", len(items), *items, flush=True)
    answer = sys.stdin.readline().strip()
    if answer not in ("YES", "NO"):
        sys.exit(f"expected YES or NO, found {answer!r}")
    return answer == "YES"


def play(numbers: int) -> int:
    """Find the number."""
    questions, place = next((q, node) for most, q, node in STARTS if numbers <= most)
    runs = [Run(0, numbers, LIES)]
    while len(runs) > 1 or runs[0].size > 1:
        node = NODES[place]
        asked = share_out(runs, node, questions)
        inside, outside = [], []
        for first, size, k in runs:
            taken = min(asked[k], size)
            asked[k] -= taken
            if taken > 0:
                inside.append(Run(first, taken, k))
            if taken < size:
                outside.append(Run(first + taken, size - taken, k))
        if ask(inside):
            runs, denied, place = inside, outside, node.yes
        else:
            runs, denied, place = outside, inside, node.no
        runs += [Run(first, size, k - 1) for first, size, k in denied if k > 0]
        if not runs:
            sys.exit("no number fits these answers")
        questions -= 1
    return runs[0].first


def main() -> None:
    """Play one game after another, up to the end of the input."""
    for line in filter(str.strip, sys.stdin):
        game = [int(word) if word.isdecimal() else -1 for word in line.split()]
        if game[1:] != [LIES] or not 1 <= game[0] <= N:
            expected = f"`N {LIES}` with N from 1 to {N}"
            sys.exit(f"expected {expected}, found {line.strip()!r}")
        print("!", play(game[0]), flush=True)


# For a game of up to so many numbers: the questions, and the first node.
STARTS = [
    (1, 0, 0),
    (2, 3, 1),
    (4, 5, 2),
    (8, 6, 3),
    (16, 7, 4),
    (28, 8, 7),
    (50, 9, 10),
    (92, 10, 15),
    (170, 11, 20),
    (314, 12, 27),
    (584, 13, 33),
    (1092, 14, 41),
    (2048, 15, 51),
]

NODES = [
    Node(0, 0, [N, 1]),  # 0
    Node(0, 0, [N, 2]),  # 1
    Node(1, 1, [N, 4]),  # 2
    Node(2, 2, [N, 8]),  # 3
    Node(3, 3, [N, 16]),  # 4
    Node(2, 2, [N, 7]),  # 5
    Node(5, 5, [N, 14]),  # 6
    Node(6, 6, [N, 28]),  # 7
    Node(5, 5, [N, 13]),  # 8
    Node(8, 8, [N, 25]),  # 9
    Node(9, 9, [N, 50]),  # 10
    Node(2, 2, [N, 6]),  # 11
    Node(11, 11, [N, 12]),  # 12
    Node(12, 12, [N, 23]),  # 13
    Node(13, 13, [N, 46]),  # 14
    Node(14, 14, [N, 92]),  # 15
    Node(11, 11, [N, 11]),  # 16
    Node(16, 16, [N, 22]),  # 17
    Node(17, 17, [N, 43]),  # 18
    Node(18, 18, [N, 85]),  # 19
    Node(19, 19, [N, 170]),  # 20
    Node(2, 2, [N, 5]),  # 21
    Node(21, 21, [N, 10]),  # 22
    Node(22, 22, [N, 20]),  # 23
    Node(23, 23, [N, 40]),  # 24
    Node(24, 24, [N, 79]),  # 25
    Node(25, 25, [N, 157]),  # 26
    Node(26, 26, [N, 314]),  # 27
    Node(22, 22, [N, 19]),  # 28
    Node(28, 28, [N, 37]),  # 29
    Node(29, 29, [N, 73]),  # 30
    Node(30, 30, [N, 146]),  # 31
    Node(31, 31, [N, 292]),  # 32
    Node(32, 32, [N, 584]),  # 33
    Node(21, 21, [N, 9]),  # 34
    Node(34, 34, [N, 18]),  # 35
    Node(35, 35, [N, 35]),  # 36
    Node(36, 36, [N, 69]),  # 37
    Node(37, 37, [N, 137]),  # 38
    Node(38, 38, [N, 273]),  # 39
    Node(39, 39, [N, 546]),  # 40
    Node(40, 40, [N, 1092]),  # 41
    Node(2, 2, [N, 4]),  # 42
    Node(42, 42, [N, 8]),  # 43
    Node(43, 43, [N, 16]),  # 44
    Node(44, 44, [N, 32]),  # 45
    Node(45, 45, [N, 64]),  # 46
    Node(46, 46, [N, 128]),  # 47
    Node(47, 47, [N, 256]),  # 48
    Node(48, 48, [N, 512]),  # 49
    Node(49, 49, [N, 1024]),  # 50
    Node(50, 50, [N, N]),  # 51
]

if __name__ == "__main__":
    main()
