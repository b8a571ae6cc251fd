/* What Borland's stdlib.h has and others lack. Each macro is a syntax error where a source declares
   the function itself, and the source is then built without this file. */
#include <stdlib.h>
#include <time.h>

#ifdef ULAM_BORLAND_random
#define random(n) ((int) (rand() / (RAND_MAX + 1.0) * (n)))
#endif

#ifdef ULAM_BORLAND_randomize
#define randomize() srand((unsigned) time(0))
#endif
