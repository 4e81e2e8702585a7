/* Numbers and lengths of time, as people read them. */
#ifndef JC_BASE_PHRASE_H
#define JC_BASE_PHRASE_H

#include <stdint.h>

/* Text to pass straight to printf(), as in printf("%s", jc_grouped(n).text). */
struct jc_phrase {
    char text[320];
};

/* "1,234,567". */
struct jc_phrase jc_grouped(uint64_t number);

/* "1 jump" or "1,234 jumps". */
struct jc_phrase jc_counted(uint64_t count, const char *noun);

/* "0.4 s", "12 min 5 s", "3 h 20 min" or "2 d 4 h". */
struct jc_phrase jc_lasting(double seconds);

/* "512 bytes", "3.1 MB" or "6.2 GB". */
struct jc_phrase jc_sized(uint64_t bytes);

#endif
