/* The few macros that every layer uses. */
#ifndef JC_BASE_MACROS_H
#define JC_BASE_MACROS_H

#define JC_MUST_USE __attribute__((warn_unused_result))
#define JC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

#define JC_COUNT(array) (sizeof(array) / sizeof *(array))

/* Both evaluate an argument twice. */
#define JC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define JC_MAX(a, b) ((a) > (b) ? (a) : (b))

/* -1, 0 or 1, as qsort() wants. */
#define JC_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
