#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/change_list.h"
#include "cli/command.h"
#include "cli/covers.h"
#include "cli/meter.h"
#include "cli/print.h"
#include "cli/revert.h"
#include "dump/whole_dump.h"
#include "store/changes.h"
#include "store/import.h"
#include "wire/change.h"
#include "wire/json.h"
#include "wire/status.h"

enum { REJECTIONS_SHOWN = 5 };

struct reading {
    struct jc_spool *spool;
    struct jc_meter meter;
    struct jc_phrase file; /* The one being read, as it may be shown. */
    uint64_t rejected[JC_REJECT_COUNT], rejected_total;
    uint64_t records;
    uint64_t reports, placed; /* Of the reports, those with a position. */
    json_t *files;
    double started_s;

    struct jc_days_tally *days; /* Of the file being read. */
    struct jc_cover cover;      /* Of them all; it is empty if nothing is known. */
    bool is_stated;             /* By the operator. */
};

static enum jc_status accept_report(void *context, const struct jc_report *report,
                                    struct jc_error *err)
{
    struct reading *reading = context;

    reading->reports++;
    reading->placed += (report->flags & JC_REPORT_HAS_POSITION) != 0;
    reading->days->systems[report->system.star.day]++;
    return jc_spool_add(reading->spool, report, err);
}

static void reject_record(void *context, enum jc_reject reason, uint64_t line)
{
    struct reading *reading = context;

    reading->rejected[reason]++;
    if (reading->rejected_total++ < REJECTIONS_SHOWN) {
        jc_meter_clear(&reading->meter);
        fprintf(stderr, "%s: line %" PRIu64 ": skipped a record: %s\n", reading->file.text, line,
                jc_reject_name(reason));
    }
}

static json_t *lacks_of(unsigned lacks)
{
    static const struct {
        unsigned bit;
        const char *name;
    } LACKS[] = {
        {JC_LACKS_CLASSES, "classes"},     {JC_LACKS_COMPANIONS, "companions"},
        {JC_LACKS_POSITIONS, "positions"}, {JC_LACKS_ID64, "id64"},
        {JC_LACKS_DATES, "dates"},
    };
    json_t *names = json_array();

    for (size_t i = 0; i < JC_COUNT(LACKS); i++)
        if (lacks & LACKS[i].bit)
            json_array_append_new(names, json_string(LACKS[i].name));
    return names;
}

static void note_cover(struct reading *reading, const struct jc_dump_summary *summary)
{
    struct jc_cover whole;

    if (reading->is_stated)
        reading->cover.has_companions |= (summary->lacks & JC_LACKS_COMPANIONS) == 0;
    else if (jc_whole_dump_cover(summary, reading->days, jc_today(), &whole) &&
             whole.span.to_ms > reading->cover.span.to_ms)
        reading->cover = whole;
}

static enum jc_status read_file(struct reading *reading, const char *path, struct jc_error *err)
{
    const struct jc_sink sink = {accept_report, reject_record, .context = reading};
    const struct jc_progress progress = {jc_meter_bytes, &reading->meter};
    struct jc_dump_summary summary;

    snprintf(reading->file.text, sizeof reading->file.text, "%s",
             strcmp(path, "-") == 0 ? "standard input" : path);
    jc_text_defuse(reading->file.text);
    reading->meter.stage = NULL; /* Each file has its own rate. */
    memset(reading->days, 0, sizeof *reading->days);
    JC_TRY(jc_dump_read(path, NULL, &sink, &progress, &summary, err));
    note_cover(reading, &summary);
    reading->records += summary.records;

    json_t *file =
        json_pack("{ss ss sI so}", "file", reading->file.text, "format", summary.format, "records",
                  (json_int_t)summary.records, "lacks", lacks_of(summary.lacks));
    return json_array_append_new(reading->files, file) == 0 ? JC_OK : jc_fail_nomem(err);
}

/* Spooling on the store's file system, but not in a folder made for it, lets a failed import
 * leave nothing behind. */
static const char *nearest_folder(const char *dir, char buffer[PATH_MAX])
{
    char *path = buffer;

    snprintf(buffer, PATH_MAX, "%s", dir);
    while (access(path, F_OK) != 0 && strcmp(path, ".") != 0)
        path = dirname(path);
    return path;
}

static void count_unused(struct reading *reading, const struct jc_import_counts *counts)
{
    reading->rejected[JC_REJECT_NO_POSITION] += counts->no_position;
    reading->rejected[JC_REJECT_WRONG_SYSTEM] += counts->misplaced;
    reading->rejected_total += counts->no_position + counts->misplaced;
}

static enum jc_status check_some_used(struct reading *reading,
                                      const struct jc_import_counts *counts, json_t **details,
                                      struct jc_error *err)
{
    count_unused(reading, counts);
    if (counts->added + counts->changed + counts->unchanged > 0 || reading->rejected_total == 0)
        return JC_OK;
    *details = json_pack("{so}", "rejected", jc_wire_rejections(reading->rejected));
    return jc_fail(err, JC_E_INPUT, "nothing was imported: every record was rejected (%s)%s",
                   jc_tallied(json_object_get(*details, "rejected")).text,
                   counts->no_position > 0 ? "; import the systems first, or in the same command"
                                           : "");
}

static json_t *describe(const struct reading *reading, const struct jc_import_counts *counts,
                        const struct jc_view *view)
{
    const bool covers = reading->cover.span.to_ms > 0;

    /* clang-format off */
    return json_pack("{sI sI sI sI sI so sI so sO so so}",
                     "added", (json_int_t)counts->added,
                     "changed", (json_int_t)counts->changed,
                     "unchanged", (json_int_t)counts->unchanged,
                     "contradicted", (json_int_t)counts->contradicted,
                     "duplicated", (json_int_t)counts->duplicated,
                     "rejected", jc_wire_rejections(reading->rejected),
                     "systems", (json_int_t)jc_view_total(view).counts[JC_TALLY_SYSTEMS],
                     "cursor", jc_wire_cursor(jc_view_cursor(view)),
                     "files", reading->files,
                     "covers", covers ? jc_wire_span(reading->cover.span) : json_null(),
                     "seconds", jc_wire_rounded(jc_monotonic_s() - reading->started_s, 3));
    /* clang-format on */
}

static enum jc_status commit(const char *dir, struct reading *reading,
                             struct jc_import_options *options, json_t **reply,
                             struct jc_error *err)
{
    struct jc_import_counts counts = {.no_position = reading->reports};
    struct jc_view *view = NULL;
    struct jc_store *store;

    /* What is sure to fail must not create a store first. */
    if (reading->reports == 0 || (reading->placed == 0 && !jc_changelog_exists(dir)))
        JC_TRY(check_some_used(reading, &counts, reply, err));

    JC_TRY(jc_store_open(dir, JC_STORE_CREATE, &store, err));
    /* Nobody can hold a cursor into a store that has only just been created. */
    options->logged_max = store->created ? 0 : JC_IMPORT_LOGGED_MAX;
    enum jc_status status = jc_store_import(store, reading->spool, options, &counts, err);
    if (status == JC_OK)
        status = check_some_used(reading, &counts, reply, err);
    if (status == JC_OK)
        status = jc_store_view(store, &view, err);
    if (status == JC_OK)
        *reply = describe(reading, &counts, view);
    jc_view_unpin(view);
    jc_store_close(store);
    return status;
}

static enum jc_status preview(const struct jc_args *args, struct reading *reading,
                              const struct jc_import_options *options, json_t **reply,
                              struct jc_error *err)
{
    struct jc_import_counts counts;
    struct jc_batch examples = {0};
    struct jc_error refusal;
    struct jc_view *view;

    JC_TRY(jc_args_view_or_empty(args, &view, err));
    const enum jc_status status =
        jc_import_preview(view, reading->spool, options, &counts, &examples, err);
    if (status == JC_OK) {
        const bool is_refused =
            !options->is_forced && jc_import_check_counts(&counts, &refusal) != JC_OK;

        count_unused(reading, &counts);
        *reply = jc_wire_join(describe(reading, &counts, view),
                              json_pack("{sb sb so}", "dry_run", true, "refused", is_refused,
                                        "examples", jc_wire_history(&examples, 0)));
    }
    jc_batch_release(&examples);
    jc_view_unpin(view);
    return status;
}

static enum jc_status merge(const struct jc_args *args, struct reading *reading, json_t **reply,
                            struct jc_error *err)
{
    const struct jc_progress progress = {jc_meter_items, &reading->meter};
    struct jc_import_options options = {
        .progress = &progress,
        .cover = reading->cover.span.to_ms > 0 ? &reading->cover : NULL,
        .is_forced = jc_args_switch(args, "force"),
    };

    return jc_args_switch(args, "dry-run") ? preview(args, reading, &options, reply, err)
                                           : commit(args->data_dir, reading, &options, reply, err);
}

/* A refusal should come before hours of reading, not after. */
static enum jc_status check_writable(const char *dir, struct jc_error *err)
{
    struct jc_store *store;
    struct jc_head head;

    if (!jc_changelog_exists(dir))
        return jc_refuse_snapshot(dir, err);
    JC_TRY(jc_store_open(dir, JC_STORE_READ, &store, err));
    const enum jc_status status = jc_store_head(store, &head, err);
    jc_store_close(store);
    return status == JC_OK ? jc_head_check_writable(&head, err) : status;
}

static enum jc_status run_import(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    static struct jc_days_tally days;
    const char *covers = jc_args_value(args, "covers");
    struct reading reading = {
        .days = &days, .is_stated = covers != NULL, .started_s = jc_monotonic_s()};
    const bool is_dry_run = jc_args_switch(args, "dry-run");
    char spool_dir[PATH_MAX];

    if ((args->operand_count == 0) != jc_args_switch(args, "undo"))
        return jc_fail(err, JC_E_REQUEST, "usage: jetcone import FILE..., or import --undo");
    if (args->operand_count == 0)
        return jc_run_undo(args, reply, err);
    if (covers != NULL)
        JC_TRY(jc_covers_read(covers, &reading.cover.span, err));
    reading.files = json_array();
    jc_announce(is_dry_run ? "Comparing with" : "Importing into", args->data_dir);
    enum jc_status status = is_dry_run ? JC_OK : check_writable(args->data_dir, err);
    if (status == JC_OK)
        status = jc_spool_open(nearest_folder(args->data_dir, spool_dir), &reading.spool, err);
    for (size_t i = 0; status == JC_OK && i < args->operand_count; i++)
        status = read_file(&reading, args->operands[i], err);
    if (status == JC_OK && reading.records == 0)
        status = jc_fail(err, JC_E_INPUT, "%s is empty, and no other file holds a record",
                         reading.file.text);
    if (status == JC_OK)
        status = merge(args, &reading, reply, err);

    jc_meter_clear(&reading.meter);
    jc_spool_close(reading.spool);
    json_decref(reading.files);
    return status;
}

static void print_preview(const json_t *reply)
{
    jc_print_examples(reply);
    puts(jc_true_at(reply, "refused")
             ? "Nothing was changed, and without --force the import would be refused."
             : "Nothing was changed: this is what the import would do.");
}

static void print_import(const struct jc_args *args, const json_t *reply)
{
    const json_t *files = json_object_get(reply, "files");
    const json_t *rejected = json_object_get(reply, "rejected");
    const json_t *covers = json_object_get(reply, "covers");

    if (args->operand_count == 0) {
        jc_print_undone(reply);
        return;
    }
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i), *lacks = json_object_get(file, "lacks");

        printf("%s: %s, %s", jc_text_at(file, "file").text, jc_text_at(file, "format").text,
               jc_counted_at(file, "records", "record").text);
        if (json_array_size(lacks) > 0)
            printf("; this format lacks %s", jc_listed(lacks).text);
        putchar('\n');
    }
    printf("%s added, %s changed, %s unchanged, %s rejected", jc_count_at(reply, "added").text,
           jc_count_at(reply, "changed").text, jc_count_at(reply, "unchanged").text,
           jc_grouped(jc_tally_sum(rejected)).text);
    if (json_object_size(rejected) > 0)
        printf(" (%s)", jc_tallied(rejected).text);
    putchar('\n');
    if (jc_number_at(reply, "contradicted") + jc_number_at(reply, "duplicated") > 0)
        printf("It contradicts %s, and has the names of %s in other places.\n",
               jc_counted_at(reply, "contradicted", "known system").text,
               jc_count_at(reply, "duplicated").text);
    if (jc_true_at(reply, "dry_run")) {
        print_preview(reply);
        return;
    }
    printf("The store holds %s. That took %s.\n", jc_counted_at(reply, "systems", "system").text,
           jc_lasting(jc_number_at(reply, "seconds")).text);
    if (json_is_object(covers))
        printf("It covers the time from %s to %s.\n", jc_text_at(covers, "from").text,
               jc_text_at(covers, "to").text);
    else
        puts("It closes no gap: --covers says what time the files cover.");
}

static const struct jc_flag FLAGS[] = {
    {"covers", "TIME",
     "the files hold all that was reported in that time, so it is no gap: a day, FROM..TO, or ..TO "
     "for a whole dump"},
    {"dry-run", NULL, "only say what would change, with examples"},
    {"force", NULL, "import even what is at odds with many of the known systems that it names"},
    {"undo", NULL, "take back the last import, and keep what has been reported since"},
};

const struct jc_command JC_COMMAND_IMPORT = {
    .name = "import",
    .operands = "[FILE...]",
    .summary = "Create the store from dumps, or merge them into it.\n"
               "Spansh and EDSM dumps, EDDN archives, journals and CSV are told by their content,\n"
               "plain, gzip or bzip2. - is standard input. All the files commit together, or none.",
    .most_operands = SIZE_MAX,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_import,
    .print = print_import,
};
