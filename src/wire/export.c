#include "wire/export.h"

#include "galaxy/id64.h"
#include "wire/fields.h"
#include "wire/params.h"

enum jc_status jc_wire_export_options(const json_t *params, struct jc_export_options *options,
                                      const char **media_type, struct jc_error *err)
{
    static const char *const NAMES[] = {"format", "box", "class", "spreadsheet"};
    const char *format = jc_params_text(params, "format");

    *options = (struct jc_export_options){
        .format = format != NULL ? format : "jsonl", .box = JC_GALAXY, .classes = JC_ANY_CLASS};
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(jc_params_box(params, "box", &options->box, err));
    JC_TRY(jc_classes_read("class", jc_params_text(params, "class"), &options->classes, err));
    JC_TRY(jc_params_switch(params, "spreadsheet", &options->for_spreadsheet, err));
    return jc_export_media_type(options, media_type, err);
}

static enum jc_status choose_bucket(void *target, const char *path, const json_t *value,
                                    struct jc_error *err)
{
    struct jc_buckets *buckets = target;
    const double bucket = json_number_value(value);

    if (!json_is_number(value) || bucket < 0 || bucket >= buckets->count || bucket != floor(bucket))
        return jc_fields_refuse(path, "a whole number below buckets", value, err);
    jc_buckets_choose(buckets, (uint32_t)bucket);
    return JC_OK;
}

enum jc_status jc_wire_export_buckets(const json_t *body, struct jc_buckets *buckets,
                                      struct jc_error *err)
{
    static const struct jc_field FIELDS[] = {
        {"buckets", JC_FIELD_WHOLE, offsetof(struct jc_buckets, count), 1, JC_BUCKETS_MAX,
         .required = true},
        {"only", JC_FIELD_LIST, .most = JC_BUCKETS_MAX, .required = true, .read = choose_bucket},
        {0},
    };

    *buckets = (struct jc_buckets){0};
    return jc_fields_read(FIELDS, "", body, buckets, err);
}
