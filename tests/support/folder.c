#include "support/folder.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/file.h"
#include "support/check.h"

int test_folder_make(void **state)
{
    *state = strdup("/tmp/jetcone-XXXXXX");
    return *state != NULL && mkdtemp(*state) != NULL ? 0 : -1;
}

int test_folder_remove(void **state)
{
    jc_dir_remove(*state);
    free(*state);
    return 0;
}

/* nftw() passes no context. */
static const char *copy_from, *copy_to;

static int copy_entry(const char *path, const struct stat *facts, int kind, struct FTW *where)
{
    char target[PATH_MAX];

    (void)where;
    snprintf(target, sizeof target, "%s%s", copy_to, path + strlen(copy_from));
    if (kind == FTW_D)
        return mkdir(target, 0777);

    const int in = open(path, O_RDONLY), out = creat(target, 0666);
    const bool copied = sendfile(out, in, NULL, (size_t)facts->st_size) == facts->st_size;
    return close(in) | close(out) | !copied;
}

void test_folder_copy(const char *from, const char *to)
{
    jc_dir_remove(to);
    copy_from = from;
    copy_to = to;
    assert_int_equal(nftw(from, copy_entry, 16, FTW_PHYS), 0);
}
