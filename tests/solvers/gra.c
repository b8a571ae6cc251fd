/* An optimal olympiad module in C89: each question halves Berlekamp's weight.
   The tests put a fault where a comment says HOOK. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gra.h"
#include "gramod.h"

#define N 2048
#define QUESTIONS 15

static char lies[N];
static int games, asked;
static char answers[1024];

void nowa_gra(void) {
    memset(lies, 0, sizeof lies);
    answers[asked = 0] = 0;
    games++;
    /* HOOK new */
}

void daj_pytanie(void) {
    int truthful = 0, one_lie = 0, left = QUESTIONS - asked, i;
    for (i = 0; i < N; i++) {
        truthful += lies[i] == 0;
        one_lie += lies[i] == 1;
    }
    /* An odd truthful number outweighs left - 1 of the others. */
    if (truthful % 2) one_lie -= left - 1;
    truthful = (truthful + 1) / 2;
    one_lie = (one_lie + (truthful == 0)) / 2;
    for (i = 0; i < N; i++) {
        if (lies[i] == 0) pytanie[i] = truthful-- > 0 ? TAK : NIE;
        else if (lies[i] == 1) pytanie[i] = one_lie-- > 0 ? TAK : NIE;
        else pytanie[i] = NIE;
    }
    /* HOOK ask */
}

void analizuj_odpowiedz(void) {
    int possible = 0, i;
    answers[asked++] = odpowiedz == TAK ? 'Y' : 'N';
    answers[asked] = 0;
    for (i = 0; i < N; i++) {
        if (lies[i] < 2 && pytanie[i] != odpowiedz) lies[i]++;
        if (lies[i] < 2) {
            possible++;
            x = i;
        }
    }
    if (possible == 1) wiem = TAK;
    /* HOOK answer */
}
