#include "gramod.h"

char pytanie[2048];
char odpowiedz;
char wiem;
int x;
