/* Plays a module's games and streams them to the verifier, which believes nothing that is said here
   about the rules. module.rs describes the orders and the stream; supervisor.pas is this file's twin. */
#include <stdio.h>
#include <string.h>

#include "gra.h"

#define NUMBERS 2048
#define DEPTHS 1024

static FILE *orders, *stream;
static int numbers, lies, fixed, depth_limit, batch;

/* The line of play: 'G', then the answers. The first `known` questions were asked in the last game too. */
static char line[DEPTHS];
static int known;
static char asked[DEPTHS][NUMBERS];
static char may_say_no[DEPTHS];

/* For each number, 1 more than the lies that it has left; 0 if it is out. */
static unsigned char lives[DEPTHS][NUMBERS];

static void flush(void) {
    fflush(stdout);
    fflush(stream);
}

/* Works out the lives after an answer, and says whether any number is left. */
static int is_legal(int depth, char answer) {
    unsigned char yes = answer == 'Y', any = 0;
    static unsigned char after[NUMBERS];
    const unsigned char *before = lives[depth];
    const char *question = asked[depth];
    int i;
    for (i = 0; i < NUMBERS; i++) {
        after[i] = before[i] - ((before[i] != 0) & ((question[i] == TAK) ^ yes));
        any |= after[i];
    }
    memcpy(lives[depth + 1], after, NUMBERS);
    return any != 0;
}

static void send_question(void) {
    static unsigned char inside[NUMBERS], bits[NUMBERS / 8];
    int i;
    for (i = 0; i < NUMBERS; i++) inside[i] = pytanie[i] == TAK;
    for (i = 0; i < NUMBERS / 8; i++) {
        const unsigned char *in = inside + 8 * i;
        bits[i] = in[0] | in[1] << 1 | in[2] << 2 | in[3] << 3 | in[4] << 4 | in[5] << 5 | in[6] << 6 | in[7] << 7;
    }
    putc('?', stream);
    fwrite(bits, 1, sizeof bits, stream);
}

/* Settles line[depth + 1]. Returns 0 if the game is to be left here. */
static int choose(int depth) {
    char *answer = &line[depth + 1];
    if (depth_limit == 0) return (*answer = getc(orders)) == 'Y' || *answer == 'N';
    if (depth + 1 >= depth_limit) return 0;
    if (depth + 1 < known) return 1;
    if (depth + 1 == known || depth < fixed) return is_legal(depth, *answer);
    may_say_no[depth] = is_legal(depth, 'N');
    if (is_legal(depth, *answer = 'Y')) return 1;
    may_say_no[depth] = 0;
    return is_legal(depth, *answer = 'N');
}

/* Returns the number of answers given. */
static int play_game(void) {
    int depth, i;
    wiem = NIE;
    nowa_gra();
    for (depth = 0;; depth++) {
        if (wiem == TAK && (depth > 0 || numbers == 1)) break;
        daj_pytanie();
        putc(line[depth], stream);
        if (depth < known && memcmp(asked[depth], pytanie, NUMBERS) == 0) {
            putc('=', stream);
        } else {
            memcpy(asked[depth], pytanie, NUMBERS);
            send_question();
        }
        if (batch == 0) flush();
        if (!choose(depth)) return depth;
        odpowiedz = line[depth + 1] == 'Y' ? TAK : NIE;
        analizuj_odpowiedz();
    }
    putc(line[depth], stream);
    putc('!', stream);
    for (i = 0; i < 32; i += 8) putc((unsigned) x >> i & 255, stream);
    return depth;
}

/* Turns the last yes that may be a no into one. Returns 0 after the last game. */
static int next_line(int depth) {
    if (depth_limit == 0) return getc(orders) == 'G';
    while (depth > fixed && !may_say_no[depth - 1]) depth--;
    if (depth <= fixed) return 0;
    may_say_no[depth - 1] = 0;
    line[depth] = 'N';
    known = depth;
    return 1;
}

int main(void) {
    static char buffer[1 << 16];
    int depth, unsent = 0;
    orders = fdopen(4, "r");
    stream = fdopen(3, "w");
    setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    if (fscanf(orders, "%d %d %d %d %1000s", &numbers, &lies, &depth_limit, &batch, line) != 5) return 2;
    getc(orders);
    fixed = (int) strlen(line) - 1;
    memset(lives[0], lies + 1, numbers);
    do {
        depth = play_game();
        if (++unsent >= batch) {
            flush();
            unsent = 0;
        }
    } while (next_line(depth));
    flush();
    return 0;
}
