#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "store/store.h"
#include "view/stack.h"

struct unit {
    const char *suffix;
    double worth;
};

const char *jc_args_value(const struct jc_args *args, const char *name)
{
    for (size_t i = args->given_count; i-- > 0;)
        if (strcmp(args->given[i].flag->name, name) == 0)
            return args->given[i].value;
    return NULL;
}

bool jc_args_switch(const struct jc_args *args, const char *name)
{
    const char *value = jc_args_value(args, name);

    return value != NULL && strcmp(value, "false") != 0;
}

json_t *jc_args_system(const char *operand)
{
    double at[3];

    if (jc_text_to_numbers(operand, at, JC_COUNT(at)))
        return json_pack("{sf sf sf}", "x", at[0], "y", at[1], "z", at[2]);
    return json_string(operand);
}

static bool read_amount(const char *text, const struct unit *units, size_t count, double *amount)
{
    char *suffix;
    const double number = strtod(text, &suffix);

    for (size_t i = 0; i < count && suffix != text && isfinite(number); i++) {
        if (strcasecmp(suffix, units[i].suffix) == 0) {
            *amount = number * units[i].worth;
            return true;
        }
    }
    return false;
}

enum jc_status jc_args_duration(const struct jc_args *args, const char *name, double *seconds,
                                struct jc_error *err)
{
    static const struct unit UNITS[] = {
        {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    const char *text = jc_args_value(args, name);

    if (text == NULL)
        return JC_OK;
    if (!read_amount(text, UNITS, JC_COUNT(UNITS), seconds) || *seconds < 0.001 ||
        *seconds > JC_DURATION_MAX_DAYS * 86400.0)
        return jc_fail(err, JC_E_REQUEST,
                       "--%s: give a duration such as 500ms, 2s, 15m, 1h or 14d, from 1ms to %dd, "
                       "not \"%.100s\"",
                       name, JC_DURATION_MAX_DAYS, text);
    return JC_OK;
}

enum jc_status jc_args_size(const struct jc_args *args, const char *name, size_t least, size_t most,
                            size_t *size, struct jc_error *err)
{
    static const struct unit UNITS[] = {{"", 1}, {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}};
    const char *text = jc_args_value(args, name);
    double amount;

    if (text == NULL)
        return JC_OK;
    if (!read_amount(text, UNITS, JC_COUNT(UNITS), &amount) || amount != floor(amount) ||
        amount < (double)least || amount > (double)most)
        return jc_fail(err, JC_E_REQUEST,
                       "--%s: give a whole number from %zu to %zu%s, not \"%.100s\"", name, least,
                       most, most > 1 << 20 ? " (K, M and G multiply by 1024)" : "", text);
    *size = (size_t)amount;
    return JC_OK;
}

enum jc_status jc_args_plot_memory(const struct jc_args *args, size_t *bytes, struct jc_error *err)
{
    return jc_args_size(args, "plot-memory", 1 << 20, (size_t)1 << 40, bytes, err);
}

enum jc_status jc_args_limits(const struct jc_args *args, struct jc_plot_limits *limits,
                              struct jc_error *err)
{
    *limits = jc_default_limits();

    size_t threads = limits->threads;
    JC_TRY(jc_args_size(args, "threads", 1, JC_PLOT_THREADS_MAX, &threads, err));
    limits->threads = (unsigned)threads;
    JC_TRY(jc_args_plot_memory(args, &limits->memory_bytes, err));
    return jc_args_duration(args, "time-limit", &limits->time_s, err);
}

enum jc_status jc_args_view(const struct jc_args *args, struct jc_view **view, struct jc_error *err)
{
    struct jc_store *store;

    *view = NULL;
    JC_TRY(jc_store_open(args->data_dir, JC_STORE_READ, &store, err));
    const enum jc_status status = jc_store_view(store, view, err);
    jc_store_close(store);
    return status;
}

enum jc_status jc_args_view_or_empty(const struct jc_args *args, struct jc_view **view,
                                     struct jc_error *err)
{
    const bool has_store = jc_changelog_exists(args->data_dir) || jc_is_snapshot(args->data_dir);

    return has_store ? jc_args_view(args, view, err) : jc_view_empty(view, err);
}
