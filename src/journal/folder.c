#include "journal/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "input/scanner.h"

/* Journal.220904205402.01.log became Journal.2022-09-04T205402.01.log. What a copy adds after the
 * part, such as " (1)", does not count. A name in neither style is taken to be the oldest. */
static uint64_t start_of(const char *name)
{
    static const char *const STYLES[] = {"Journal.####-##-##T######.##", "Journal.############.##"};

    for (size_t style = 0; style < JC_COUNT(STYLES); style++) {
        const char *shape = STYLES[style], *at = name;
        uint64_t digits = style == 0 ? 0 : 20;

        for (; *shape == '#' ? jc_is_digit(*at) : *shape != '\0' && *shape == *at; shape++, at++)
            if (*shape == '#')
                digits = digits * 10 + (uint64_t)(*at - '0');
        if (*shape == '\0')
            return digits;
    }
    return 0;
}

/* Of a journal and its copies, the game's own name is the shortest. */
int jc_journal_name_compare(const void *a, const void *b)
{
    const struct jc_journal_name *left = a, *right = b;

    if (left->started != right->started)
        return JC_ORDER(right->started, left->started);
    if (strlen(left->text) != strlen(right->text))
        return JC_ORDER(strlen(left->text), strlen(right->text));
    return strcmp(right->text, left->text);
}

static void drop_copies(jc_journal_names *names)
{
    size_t kept = 1;

    for (size_t i = 1; i < names->count; i++)
        if (names->items[i].started == 0 ||
            names->items[i].started != names->items[kept - 1].started)
            names->items[kept++] = names->items[i];
    names->count = kept;
}

static bool add_if_journal(jc_journal_names *names, const char *text)
{
    struct jc_journal_name name = {.started = start_of(text)};

    if (strlen(text) >= sizeof name.text || fnmatch("Journal.*.log?(.gz)", text, FNM_EXTMATCH) != 0)
        return true;
    memcpy(name.text, text, strlen(text));
    return JC_ARRAY_PUSH(names, name);
}

enum jc_status jc_journal_list(const char *dir, jc_journal_names *names, struct jc_error *err)
{
    DIR *folder = opendir(dir);
    bool has_room = true;

    names->count = 0;
    if (folder == NULL) {
        (void)jc_fail_errno(err, "open the journal folder", dir);
        return JC_E_INPUT;
    }
    for (const struct dirent *entry; has_room && (entry = readdir(folder)) != NULL;)
        has_room = add_if_journal(names, entry->d_name);
    closedir(folder);
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, jc_journal_name_compare);
        drop_copies(names);
    }
    return has_room ? JC_OK : jc_fail_nomem(err);
}

void jc_journal_text_cut(struct jc_journal_text *text, size_t size)
{
    text->size = size;
    memset(text->bytes + size, 0, JC_SCAN_PADDING);
}

/* The file is opened anew each time, which is what makes a network folder show its latest. */
enum jc_status jc_journal_text_read(struct jc_journal_text *text, const char *dir, const char *name,
                                    uint64_t *offset, struct jc_error *err)
{
    char path[PATH_MAX];
    struct stat file;
    ssize_t size = -1;

    jc_journal_text_cut(text, 0);
    JC_TRY(jc_path_join(path, dir, name, err));
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return errno == ENOENT ? JC_OK : jc_fail_errno(err, "open", path);

    if (fstat(fd, &file) == 0) {
        if ((uint64_t)file.st_size < *offset)
            *offset = 0;
        size = pread(fd, text->bytes, JC_JOURNAL_READ_MAX, (off_t)*offset);
    }
    const enum jc_status status = size >= 0 ? JC_OK : jc_fail_errno(err, "read", path);
    (void)close(fd);
    jc_journal_text_cut(text, (size_t)JC_MAX(size, 0));
    return status;
}
