/* Gra Ulama: a sample supervisor. It plays one game against gra.c, and chooses
 * x as it goes. To play every game there is, run `ulam verify gra.c`.
 *
 *     cc -o rywal rywal.c gramod.c gra.c
 */
#include <stdio.h>

#include "gramod.h"
#include "gra.h"

#define N 2048
#define OPTIMUM 15
#define PATIENCE 10000 /* questions, after which the game is given up */

static int lies[N]; /* how many answers each number contradicts */

static int contradicts(int number, int answer)
{
    return (pytanie[number] == TAK) != (answer == TAK);
}

/* How many games of q more questions the answer leaves open: a number that
 * may still be lied about has one without a lie, and one for each question. */
static long volume(int answer, int q)
{
    long sum = 0;
    int i, charged;

    for (i = 0; i < N; i++) {
        charged = lies[i] + contradicts(i, answer);
        if (charged <= 1)
            sum += charged == 0 ? q + 1 : 1;
    }
    return sum;
}

/* The heavier answer, at the most questions that are too few for one of them.
 * It leaves some number possible, since its volume is not 0. */
static char choose_answer(void)
{
    char answer = volume(TAK, 0) >= volume(NIE, 0) ? TAK : NIE;
    long yes, no;
    int q;

    for (q = 1;; q++) {
        yes = volume(TAK, q);
        no = volume(NIE, q);
        if (yes <= (1L << q) && no <= (1L << q))
            return answer;
        answer = yes >= no ? TAK : NIE;
    }
}

int main(void)
{
    int questions = 0, i;

    wiem = NIE;
    nowa_gra();
    do {
        if (questions == PATIENCE) {
            printf("WRONG: no number was named in %d questions\n", questions);
            return 1;
        }
        daj_pytanie();
        questions++;
        odpowiedz = choose_answer();
        for (i = 0; i < N; i++)
            lies[i] += contradicts(i, odpowiedz);
        analizuj_odpowiedz();
    } while (wiem != TAK);

    for (i = 0; i < N; i++) {
        if (lies[i] <= 1 && i != x) {
            printf("WRONG: %d was named, but the number was %d\n", x, i);
            return 1;
        }
    }
    printf("OK: %d found in %d questions; the optimum is %d\n", x, questions, OPTIMUM);
    return 0;
}
