#include "wire/export.h"

#include "base/text.h"
#include "galaxy/id64.h"
#include "wire/params.h"

static enum jc_status read_box(const char *text, struct jc_box *box, struct jc_error *err)
{
    double ends[6];

    if (text != NULL &&
        !(jc_text_to_numbers(text, ends, JC_COUNT(ends)) && jc_box_from_ly(ends, box)))
        return jc_fail(err, JC_E_REQUEST,
                       "box: give X0,X1,Y0,Y1,Z0,Z1 in ly, each pair with its lower end first, "
                       "not \"%.100s\"",
                       text);
    return JC_OK;
}

enum jc_status jc_wire_export_options(const json_t *params, struct jc_export_options *options,
                                      const char **media_type, struct jc_error *err)
{
    static const char *const NAMES[] = {"format", "box", "class", "spreadsheet"};
    const char *format = jc_params_text(params, "format");

    *options = (struct jc_export_options){
        .format = format != NULL ? format : "jsonl", .box = JC_GALAXY, .classes = JC_ANY_CLASS};
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(read_box(jc_params_text(params, "box"), &options->box, err));
    JC_TRY(jc_classes_read("class", jc_params_text(params, "class"), &options->classes, err));
    JC_TRY(jc_params_switch(params, "spreadsheet", &options->for_spreadsheet, err));
    return jc_export_media_type(options, media_type, err);
}
