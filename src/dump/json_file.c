#include "dump/json_file.h"

#include <inttypes.h>

#include "base/clock.h"
#include "dump/exported.h"
#include "dump/record.h"
#include "events/envelope.h"
#include "events/journal.h"

_Static_assert((int)JC_WINDOW_PADDING >= (int)JC_SCAN_PADDING, "the scanner reads ahead");

static const struct {
    const char *name;
    unsigned lacks;
    bool is_spansh;
} FORMATS[] = {
    [JC_RECORD_SPANSH_GALAXY] = {"Spansh galaxy dump", 0, true},
    [JC_RECORD_SPANSH_SYSTEM] = {"Spansh systems dump", JC_LACKS_COMPANIONS, true},
    [JC_RECORD_EDSM_SYSTEM] = {"EDSM systems dump", JC_LACKS_CLASSES | JC_LACKS_COMPANIONS, false},
    [JC_RECORD_EDSM_API] = {"EDSM API reply", JC_LACKS_COMPANIONS, false},
    [JC_RECORD_EDSM_BODY] = {"EDSM bodies dump", JC_LACKS_POSITIONS, false},
    [JC_RECORD_ENVELOPE] = {"EDDN archive", 0, false},
    [JC_RECORD_EVENT] = {"journal", 0, false},
    [JC_RECORD_EXPORTED] = {"jetcone JSON lines", 0, false},
};

struct reader {
    struct jc_window *window;
    const struct jc_sink *sink;
    struct jc_dump_summary *summary;
    struct jc_journal journal;
    uint16_t today;
    enum jc_record_kind kind; /* Of the latest record that had one. */
    bool in_array;
    size_t indent;      /* The blanks before the current record, on its line. */
    size_t good_indent; /* The same for the latest well-formed one. */
    uint64_t bad_line;  /* Of the current record if it is malformed, else 0. */

    /* Held back until a record shows the format: a file of none is refused as a whole. */
    struct rejection {
        enum jc_reject reason;
        uint64_t line;
    } early[JC_STRANGE_RECORDS_MAX];
    size_t early_count;
};

static void reject(struct reader *reader, enum jc_reject reason)
{
    if (reader->summary->format == NULL)
        reader->early[reader->early_count++] = (struct rejection){reason, reader->window->line};
    else
        reader->sink->reject(reader->sink->context, reason, reader->window->line);
}

/* A file that mixes formats is named for the first, and lacks what they all lack. */
static void note_format(struct reader *reader, enum jc_record_kind kind)
{
    struct jc_dump_summary *summary = reader->summary;

    if (summary->format == NULL) {
        summary->format = FORMATS[kind].name;
        summary->lacks = FORMATS[kind].lacks;
        summary->is_spansh = FORMATS[kind].is_spansh;
        for (size_t i = 0; i < reader->early_count; i++)
            reader->sink->reject(reader->sink->context, reader->early[i].reason,
                                 reader->early[i].line);
    }
    summary->lacks &= FORMATS[kind].lacks;
    reader->kind = kind;
}

/* Stops at a record or at the end of the file. Commas are not insisted on, so that files cut with
 * grep or joined with cat can be read; a crash leaves NULs in a journal. */
static enum jc_status find_record(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = reader->window;

    for (;;) {
        const char c = *window->at;

        if (c == '{')
            return JC_OK;
        if (window->at == window->end) {
            if (window->is_last)
                return JC_OK;
            JC_TRY(jc_window_extend(window, err));
            continue;
        }
        if (c == '\n') {
            window->line++;
            reader->indent = 0;
        } else if (c == ' ' || c == '\t') {
            reader->indent++;
        } else if (c == (reader->in_array ? ']' : '[')) {
            reader->in_array = !reader->in_array;
        } else if (c != ',' && c != '\r' && c != '\0') {
            const char *past = jc_window_past_bom(window);

            if (past == window->at)
                return JC_OK;
            window->at = past - 1;
        }
        window->at++;
    }
}

/* Scans the record at the start of the window, widening that until it holds the whole record. */
static enum jc_status scan_record(struct jc_window *window, struct jc_scanner *scanner,
                                  struct jc_record *record, struct jc_error *err)
{
    for (;;) {
        jc_scanner_init(scanner, window->at);
        jc_record_scan(scanner, record);
        if (scanner->too_deep)
            return jc_fail(err, JC_E_INPUT,
                           "%s: line %" PRIu64 " is nested too deep: the limit is %d levels",
                           window->name, window->line + scanner->newlines, JC_SCAN_DEPTH_MAX);
        if (scanner->fault != window->end || window->is_last ||
            window->end - window->at >= JC_LINE_MAX)
            return JC_OK;
        JC_TRY(jc_window_extend(window, err));
    }
}

static enum jc_status use_record(struct reader *reader, const struct jc_record *record,
                                 size_t length, struct jc_error *err)
{
    const struct jc_window *window = reader->window;

    if (record->kind == JC_RECORD_UNKNOWN) {
        reject(reader, JC_REJECT_BAD_RECORD);
        return JC_OK;
    }
    note_format(reader, record->kind);
    if (record->kind == JC_RECORD_ENVELOPE)
        return jc_envelope_read(window->at, length, JC_FROM_ARCHIVE, reader->sink, window->line,
                                err);
    if (record->kind == JC_RECORD_EVENT)
        return jc_journal_read(&reader->journal, window->at, reader->sink, window->line, err);
    if (record->kind == JC_RECORD_EXPORTED) {
        struct jc_report report;

        return jc_sink_put(reader->sink, jc_exported_json_read(window->at, reader->today, &report),
                           &report, window->line, err);
    }
    return jc_record_report(record, reader->today, reader->sink, window->line, err);
}

/* Goes to the start of the next line, or to the end of the file. */
static enum jc_status skip_line(struct jc_window *window, struct jc_error *err)
{
    window->at += strcspn(window->at, "\n"); /* Or to a NUL, after which a journal starts anew. */
    if (window->at < window->end && *window->at++ == '\n')
        window->line++;
    return window->at == window->end ? jc_window_extend(window, err) : JC_OK;
}

/* Brackets cannot be trusted in a malformed record, so its end is found from the layout. One that
 * is pretty-printed lasts until a line that is indented no deeper and starts a record or ends the
 * array. Any other has one line. */
static enum jc_status skip_bad_record(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = reader->window;
    const bool pretty =
        window->at[0] == '{' && window->at[1 + strspn(window->at + 1, " \t\r")] == '\n';
    const size_t most = JC_MAX(reader->indent, reader->good_indent);

    reader->indent = 0;
    for (;;) {
        JC_TRY(skip_line(window, err));

        const size_t indent = strspn(window->at, " \t");
        const char first = window->at[indent];
        if (!pretty || window->at == window->end || (indent <= most && first == '{') ||
            (indent == 0 && first == ']'))
            return JC_OK;
    }
}

static enum jc_status fail_truncated(const struct jc_window *window, uint64_t line,
                                     struct jc_error *err)
{
    return jc_fail(err, JC_E_INPUT, "%s is truncated: it ends inside the record at line %" PRIu64,
                   window->name, line);
}

static enum jc_status read_record(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = reader->window;
    struct jc_scanner scanner;
    struct jc_record record;

    reader->summary->records++;
    JC_TRY(scan_record(window, &scanner, &record, err));
    if (scanner.fault == NULL && *window->at == '{') {
        JC_TRY(use_record(reader, &record, (size_t)(scanner.at - window->at), err));
        window->at = scanner.at;
        window->line += scanner.newlines;
        reader->good_indent = reader->indent;
        reader->bad_line = 0;
        return JC_OK;
    }

    /* The game may be writing a journal's last line at this moment. In an array, a record that
     * runs on through later lines may just have lost its own end. */
    const bool ran_out = scanner.fault == window->end;
    if (ran_out && window->is_last &&
        (reader->in_array ? scanner.newlines == 0 : reader->kind != JC_RECORD_EVENT))
        return fail_truncated(window, window->line, err);
    reject(reader, scanner.fault == NULL         ? JC_REJECT_BAD_RECORD
                   : ran_out && !window->is_last ? JC_REJECT_TOO_LARGE
                                                 : JC_REJECT_BAD_JSON);
    reader->bad_line = ran_out || scanner.fault == NULL ? 0 : window->line;
    if (scanner.fault != NULL || !reader->in_array)
        return skip_bad_record(reader, err);
    window->at = scanner.at;
    window->line += scanner.newlines;
    return JC_OK;
}

static enum jc_status check_end(const struct reader *reader, struct jc_error *err)
{
    const struct jc_window *window = reader->window;

    if (!reader->in_array)
        return JC_OK;
    if (reader->bad_line != 0)
        return jc_fail(err, JC_E_INPUT,
                       "%s is truncated or damaged: the JSON at line %" PRIu64
                       " is malformed, and its array never closes",
                       window->name, reader->bad_line);
    return jc_fail(err, JC_E_INPUT,
                   "%s is truncated: it ends at line %" PRIu64 " before its array closes",
                   window->name, window->line);
}

enum jc_status jc_json_file_read(struct jc_window *window, bool is_journal,
                                 const struct jc_sink *sink, struct jc_dump_summary *summary,
                                 struct jc_error *err)
{
    struct reader reader = {
        .window = window, .sink = sink, .summary = summary, .today = jc_today()};

    if (is_journal)
        note_format(&reader, JC_RECORD_EVENT);
    while (summary->format != NULL || summary->records < JC_STRANGE_RECORDS_MAX) {
        JC_TRY(find_record(&reader, err));
        if (window->at == window->end)
            return check_end(&reader, err);
        JC_TRY(read_record(&reader, err));
    }
    return JC_OK;
}
