/* The delta store: an append-only log in LMDB, from cursor to change, and the head record, which
 * says how far the current generation has taken the log in.
 *
 * A process opens a folder's log only once; any of its threads may then use it. */
#ifndef JC_STORE_CHANGELOG_H
#define JC_STORE_CHANGELOG_H

#include "base/digest.h"
#include "store/database.h"
#include "view/entry.h"

/* Whose history a store is in. Only the store that began a history may add changes of its own to
 * it, or one cursor could come to mean two things. The values are stored. */
enum jc_origin {
    JC_ORIGIN_OWN,
    JC_ORIGIN_RESTORED, /* Its first change begins a new history. */
    JC_ORIGIN_REPLICA,  /* It takes only copies of its primary's changes. */
};

/* Cursor numbers run oldest <= covered <= latest. The log holds the changes after `oldest`. */
struct jc_head {
    uint32_t checksum; /* See jc_seal(). */
    uint16_t format;
    uint8_t origin;
    uint8_t seeding; /* 1 while the store waits for its first whole dump. */
    uint32_t history;
    uint32_t keep_s; /* How long changes are kept once they are covered. */
    uint64_t oldest, covered, latest;
    uint64_t generation;
    struct jc_digest root;
};

static inline bool jc_head_has_own_changes(const struct jc_head *head)
{
    return head->origin == JC_ORIGIN_OWN && (head->latest > 0 || head->generation > 0);
}

/* Fails with JC_E_READ_ONLY for a replica. */
JC_MUST_USE enum jc_status jc_head_check_writable(const struct jc_head *head, struct jc_error *err);

enum { JC_KEEP_CHANGES_S = 14 * 86400 };

struct jc_changelog;

/* Opening for writing creates the log if need be, and says so in *created. Fails with
 * JC_E_NOT_FOUND if there is none to read. */
JC_MUST_USE enum jc_status jc_changelog_open(const char *dir, bool writable,
                                             struct jc_changelog **out, bool *created,
                                             struct jc_error *err);

/* Accepts NULL. */
void jc_changelog_close(struct jc_changelog *log);

bool jc_changelog_exists(const char *dir);

/* For a log that is too damaged to empty. */
void jc_changelog_delete(const char *dir);

/* See struct jc_rows for who may hold one, and how long. */
struct jc_txn {
    struct jc_rows rows;
    struct jc_head head; /* A writer may change it; committing stores it. */
    bool copies;         /* What it appends is the primary's. */
};

JC_MUST_USE enum jc_status jc_txn_begin(const struct jc_changelog *log, bool writes,
                                        struct jc_txn *txn, struct jc_error *err);

/* Durable on success. Either way the transaction is over. */
JC_MUST_USE enum jc_status jc_txn_commit(struct jc_txn *txn, struct jc_error *err);

/* Discards what was not committed. Accepts a transaction that is over, or failed to begin. */
void jc_txn_end(struct jc_txn *txn);

JC_MUST_USE enum jc_status jc_txn_get(const struct jc_txn *txn, uint64_t number,
                                      struct jc_entry *entry, struct jc_error *err);

/* Adds to the batch the delta of every change after that number. */
JC_MUST_USE enum jc_status jc_txn_read(const struct jc_txn *txn, uint64_t after,
                                       struct jc_batch *deltas, struct jc_error *err);

/* Shows `visit` every entry after that number, spare reports too, until it fails. It must write
 * nothing. */
typedef enum jc_status jc_entry_visitor(void *context, const struct jc_entry *entry,
                                        struct jc_error *err);
JC_MUST_USE enum jc_status jc_txn_each(const struct jc_txn *txn, uint64_t after,
                                       jc_entry_visitor *visit, void *context,
                                       struct jc_error *err);

/* Sets the entry's place. A spare report is dropped if there are too many, or the log is crowded.
 */
JC_MUST_USE enum jc_status jc_txn_append(struct jc_txn *txn, struct jc_entry *entry,
                                         struct jc_error *err);

/* Replaces the entry at its place. Its delta must be the same. */
JC_MUST_USE enum jc_status jc_txn_rewrite(struct jc_txn *txn, const struct jc_entry *entry,
                                          struct jc_error *err);

/* Whether the log is so large that changes must go before their time. */
bool jc_txn_is_crowded(const struct jc_txn *txn);

/* Deletes covered entries that are older than keep_s, or crowd the log, up to a limit. Sets
 * *changed if there were any. */
JC_MUST_USE enum jc_status jc_txn_trim(struct jc_txn *txn, bool *changed, struct jc_error *err);

/* Deletes every change and begins a new history, which expires every cursor. */
JC_MUST_USE enum jc_status jc_txn_start_history(struct jc_txn *txn, struct jc_error *err);

/* Deletes every change and note, and goes to that place in another store's history. */
JC_MUST_USE enum jc_status jc_txn_adopt_history(struct jc_txn *txn, uint32_t history,
                                                uint64_t number, enum jc_origin origin,
                                                struct jc_error *err);

#endif
