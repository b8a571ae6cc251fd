"""Each question evens out the volumes of its two answers, which is optimal for one lie."""


def questions_for(n: int) -> int:
    """Pelc's formula."""
    q = 0
    while n > 1 and n * (q + 1) + n % 2 * (q - 1) > 2**q:
        q += 1
    return q


def split(ranges: list[range], count: int) -> tuple[list[range], list[range]]:
    """The first so many numbers, and the rest."""
    first, rest = [], []
    for numbers in ranges:
        first.append(numbers[:count])
        rest.append(numbers[count:])
        count -= len(first[-1])
    return [part for part in first if part], [part for part in rest if part]


def size(ranges: list[range]) -> int:
    return sum(map(len, ranges))


def play(n: int) -> int:
    truthful = [range(n)]
    one_lie: list[range] = []
    left = questions_for(n)
    while size(truthful + one_lie) > 1:
        left -= 1
        # An odd truthful number outweighs `left` of the others.
        share = max(0, size(one_lie) - size(truthful) % 2 * left + (not truthful)) // 2
        inside, outside = split(truthful, (size(truthful) + 1) // 2)
        asked, unasked = split(one_lie, share)
        items = [f"{part[0]}-{part[-1]}" for part in inside + asked]
        print("?", len(items), *items, flush=True)
        if input() == "YES":
            truthful, one_lie = inside, asked + outside
        else:
            truthful, one_lie = outside, unasked + inside
    return (truthful + one_lie)[0][0]


print("!", play(int(input().split()[0])), flush=True)
