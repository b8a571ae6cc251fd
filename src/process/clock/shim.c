/* Preloaded into a solver, this puts the wall clock back by $ULAM_CLOCK_SHIFT seconds. Deadlines on
   that clock are moved forward again, so that timed waits last as long as they should.

   The C library's headers for these functions are left out: their prototypes vary between versions.
   On a 64-bit Linux, time_t and the structures timespec, timeval and timeb all begin with a long. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/syscall.h>

_Static_assert(sizeof(long) == 8, "a 32-bit system has two sizes of time");

/* Only glibc has it. */
void *dlvsym(void *, const char *, const char *) __attribute__((weak));

typedef struct { long seconds, fraction; } moment;
typedef struct { moment interval, first; } schedule;

static long shift;

__attribute__((constructor)) static void read_shift(void) {
    const char *text = getenv("ULAM_CLOCK_SHIFT");
    if (text) shift = atol(text);
}

/* Without the version, an older glibc gives the condition variables of before 2003. */
static void *find(const char *name) {
    void *current = dlvsym && name[0] == 'p' ? dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2") : 0;
    return current ? current : dlsym(RTLD_NEXT, name);
}

/* The function that this file's one of the same name hides. */
#define REAL(name) ({ static void *found; (__typeof__(&name)) (found ? found : (found = find(#name))); })

/* The other clocks count from the start of the machine or the process, so a time that lies between
   the years 1987 and 36000 is on the wall clock, whichever clock a function was told to use. */
static int is_wall_time(long seconds) {
    return seconds > 1L << 29 && seconds < 1L << 40;
}

static int shown(int result, moment *now) {
    if (result >= 0 && now && is_wall_time(now->seconds)) now->seconds -= shift;
    return result;
}

long time(long *copy) {
    long now = REAL(time)(0) - shift;
    if (copy) *copy = now;
    return now;
}

int clock_gettime(int clock, moment *now) { return shown(REAL(clock_gettime)(clock, now), now); }
int gettimeofday(moment *now, void *zone) { return shown(REAL(gettimeofday)(now, zone), now); }
int timespec_get(moment *now, int base) { return shown(REAL(timespec_get)(now, base), now); }
int ftime(moment *now) { return shown(REAL(ftime)(now), now); }

static const moment *restored(const moment *deadline, moment *copy) {
    if (!deadline || !is_wall_time(deadline->seconds)) return deadline;
    *copy = (moment) {deadline->seconds + shift, deadline->fraction};
    return copy;
}

/* Defines a function with a deadline, `at`. */
#define AT restored(at, &(moment) {0, 0})
#define TIMED(name, parameters, ...) int name parameters { return REAL(name)(__VA_ARGS__); }

TIMED(clock_nanosleep, (int clock, int flags, const moment *at, moment *left), clock, flags, AT, left)
TIMED(cnd_timedwait, (void *condition, void *mutex, const moment *at), condition, mutex, AT)
TIMED(mtx_timedlock, (void *mutex, const moment *at), mutex, AT)
TIMED(pthread_cond_clockwait, (void *condition, void *mutex, int clock, const moment *at), condition, mutex, clock, AT)
TIMED(pthread_cond_timedwait, (void *condition, void *mutex, const moment *at), condition, mutex, AT)
TIMED(pthread_mutex_clocklock, (void *mutex, int clock, const moment *at), mutex, clock, AT)
TIMED(pthread_mutex_timedlock, (void *mutex, const moment *at), mutex, AT)
TIMED(pthread_rwlock_timedrdlock, (void *lock, const moment *at), lock, AT)
TIMED(pthread_rwlock_timedwrlock, (void *lock, const moment *at), lock, AT)
TIMED(pthread_timedjoin_np, (unsigned long thread, void **result, const moment *at), thread, result, AT)
TIMED(sem_clockwait, (void *semaphore, int clock, const moment *at), semaphore, clock, AT)
TIMED(sem_timedwait, (void *semaphore, const moment *at), semaphore, AT)

int timerfd_settime(int timer, int flags, const schedule *wanted, schedule *old) {
    schedule copy = *wanted;
    restored(&wanted->first, &copy.first);
    return REAL(timerfd_settime)(timer, flags, &copy, old);
}

/* C++'s futures wait on a futex themselves, and some programs ask the kernel for the time. */
long syscall(long call, long a, long b, long c, long d, long e, long f) {
    enum { WAIT_BITSET = 9, COMMAND = 127 };
    moment copy;
    long result;
    if (call == SYS_futex && (b & COMMAND) == WAIT_BITSET) d = (long) restored((const moment *) d, &copy);
    result = REAL(syscall)(call, a, b, c, d, e, f);
    if (call == SYS_clock_gettime) return shown(result, (moment *) b);
    if (call == SYS_gettimeofday) return shown(result, (moment *) a);
    return result;
}
