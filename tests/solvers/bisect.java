// Optimal without lies. Neither its name nor its folder is what Java would ask for.
package contest.ulam;

import java.util.Scanner;

/** public class Decoy { */
class Range {
    long first, last;
}

public final class Bisection {
    public static void main(String[] arguments) {
        Scanner judge = new Scanner(System.in);
        Range range = new Range();
        /* HOOK start */
        while (judge.hasNextLong()) {
            range.first = 0;
            range.last = judge.nextLong() - 1;
            judge.nextLong();
            while (range.first < range.last) {
                long middle = (range.first + range.last) / 2;
                System.out.printf("? 1 %d-%d%n", range.first, middle);
                if (judge.next().equals("YES")) range.last = middle; else range.first = middle + 1;
            }
            System.out.println("! " + range.first);
        }
    }
}
