/* Gra Ulama: the three functions that gra.c must define. */
#ifndef GRA_H
#define GRA_H

#include "gramod.h"

#ifdef __cplusplus
extern "C" {
#endif

void nowa_gra(void);           /* a game begins */
void daj_pytanie(void);        /* fill in pytanie */
void analizuj_odpowiedz(void); /* read odpowiedz; if the number is known, set wiem and x */

#ifdef __cplusplus
}
#endif

#endif
