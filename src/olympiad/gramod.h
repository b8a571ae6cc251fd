/* Gra Ulama: the variables through which the module and the supervisor talk. */
#ifndef GRAMOD_H
#define GRAMOD_H

#define TAK 1
#define NIE 0

#ifdef __cplusplus
extern "C" {
#endif

extern char pytanie[2048]; /* i is in the question exactly when pytanie[i] == TAK */
extern char odpowiedz;     /* the last answer */
extern char wiem;          /* set it to TAK in analizuj_odpowiedz to end the game */
extern int x;              /* the number found */

#ifdef __cplusplus
}
#endif

#endif
