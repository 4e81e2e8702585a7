/* A thread that copies a store into a folder of snapshots each night, and prunes the old ones. */
#ifndef JC_UPKEEP_BACKUPS_H
#define JC_UPKEEP_BACKUPS_H

#include "store/store.h"
#include "wire/health.h"

struct jc_backup_options {
    char dir[PATH_MAX]; /* Empty for none. */
    size_t keep;
};

struct jc_backups;

/* The store is borrowed. */
JC_MUST_USE enum jc_status jc_backups_start(struct jc_store *store,
                                            const struct jc_backup_options *options,
                                            struct jc_backups **out, struct jc_error *err);

/* Lets a backup that is under way finish. Accepts NULL. */
void jc_backups_stop(struct jc_backups *backups);

/* Adds the time of the newest, and any fault. Any thread may ask. Accepts NULL. */
void jc_backups_report(struct jc_backups *backups, struct jc_health *health);

#endif
