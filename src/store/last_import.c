#include "store/last_import.h"

#include "base/clock.h"
#include "store/notes.h"

_Static_assert(sizeof(struct jc_last_import) == 80, "the note's layout");

enum jc_status jc_txn_last_import(const struct jc_txn *txn, struct jc_last_import *last,
                                  struct jc_error *err)
{
    const struct jc_head *head = &txn->head;
    size_t size;

    JC_TRY(jc_note_get(&txn->rows, JC_NOTE_LAST_IMPORT, last, sizeof *last, &size, err));
    if (size != sizeof *last || last->history != head->history || last->after < head->oldest ||
        jc_wall_s() - last->time_s > head->keep_s)
        *last = (struct jc_last_import){0};
    return JC_OK;
}

enum jc_status jc_txn_set_last_import(struct jc_txn *txn, const struct jc_last_import *last,
                                      struct jc_error *err)
{
    return jc_note_put(&txn->rows, JC_NOTE_LAST_IMPORT, last, last != NULL ? sizeof *last : 0, err);
}

bool jc_last_import_is_recent(const struct jc_last_import *last)
{
    return jc_wall_s() - last->time_s < JC_IMPORT_RECENT_S;
}
