/* What a disk might hold if the power failed now. It is for a process that is about to die, so it
 * frees nothing. */
#ifndef JC_TESTS_POWER_H
#define JC_TESTS_POWER_H

#include <stddef.h>
#include <stdint.h>

/* Takes all that is in the folder to be on the disk, and follows the syncs from now on. */
void power_watch(const char *dir);

void power_synced(int fd);
void power_synced_part(int fd, size_t offset, size_t size);

/* Makes a new folder of what is left. With seed 0 all that was not synced is lost. With another,
 * each such name is kept or lost, and each such sector kept, lost or garbled. */
void power_cut(const char *to, uint64_t seed);

#endif
