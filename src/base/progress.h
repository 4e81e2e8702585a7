/* How long work tells someone that it is getting on. */
#ifndef JC_BASE_PROGRESS_H
#define JC_BASE_PROGRESS_H

#include <stddef.h>
#include <stdint.h>

struct jc_progress {
    void (*tell)(void *context, const char *stage, uint64_t done, uint64_t total);
    void *context;
};

/* For a loop over records to call each time round. The progress may be NULL. */
static inline void jc_progress_step(const struct jc_progress *progress, const char *stage,
                                    uint64_t done, uint64_t total)
{
    if (done % (1 << 16) == 0 && progress != NULL)
        progress->tell(progress->context, stage, done, total);
}

#endif
