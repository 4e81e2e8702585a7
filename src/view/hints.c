#include "view/hints.h"

#include "base/text.h"

void jc_hints_start(struct jc_hints *hints, const struct jc_view *view, const char *text,
                    size_t length, bool whole, struct jc_error *err)
{
    hints->status = JC_OK;
    hints->err = err;
    hints->text = text;
    hints->length = length;
    hints->whole = whole;
    hints->reader_count = view->layer_count;

    jc_hint_before(&hints->hint, text, length);
    for (unsigned i = 0; i < view->layer_count && hints->status == JC_OK; i++)
        hints->status =
            jc_table_read_from(&hints->readers[i], &view->layers[i]->tables->tables[JC_TABLE_NAMES],
                               &hints->hint, err);
}

bool jc_hints_next(struct jc_hints *hints)
{
    struct jc_table_reader *const first = hints->readers, *const end = first + hints->reader_count;
    const struct jc_table_reader *least = NULL;

    if (hints->status != JC_OK)
        return false;
    for (const struct jc_table_reader *reader = first; reader < end; reader++)
        if (reader->has_item &&
            (least == NULL || jc_item_compare(&JC_FORMAT_NAMES, &reader->item, &least->item) < 0))
            least = reader;
    if (least == NULL)
        return false;

    memcpy(&hints->hint, &least->item, sizeof hints->hint);
    for (struct jc_table_reader *reader = first; reader < end && hints->status == JC_OK; reader++)
        if (reader->has_item && jc_item_compare(&JC_FORMAT_NAMES, &reader->item, &hints->hint) == 0)
            hints->status = jc_table_read_next(reader, hints->err);

    const struct jc_name *name = &hints->hint.name;
    const size_t compared = hints->whole ? name->length : JC_MIN(name->length, hints->length);
    return hints->status == JC_OK &&
           jc_text_compare_folded(name->text, compared, hints->text, hints->length) == 0;
}
