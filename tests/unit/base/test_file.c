#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "support/check.h"
#include "support/folder.h"

enum { FILE_KB = 16 << 10 };

/* A file on tmpfs counts as shared memory. */
static long mapped_kb(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    char line[256];
    long total = 0;

    assert_non_null(status);
    while (fgets(line, sizeof line, status) != NULL)
        if (strstr(line, "RssFile:") != NULL || strstr(line, "RssShmem:") != NULL)
            total += strtol(line + strcspn(line, "0123456789"), NULL, 10);
    fclose(status);
    return total;
}

static void test_a_shed_mapping_is_not_resident_and_reads_the_same(void **state)
{
    static uint8_t bytes[FILE_KB << 10];
    struct jc_mapping mapping;
    struct jc_error err;
    char path[PATH_MAX];

    memset(bytes, 'x', sizeof bytes);
    assert_ok(jc_file_publish(*state, "pages", bytes, sizeof bytes, &err));
    assert_ok(jc_path_join(path, *state, "pages", &err));
    assert_ok(jc_map(path, &mapping, &err));
    assert_memory_equal(mapping.bytes, bytes, sizeof bytes);

    const long read_kb = mapped_kb();
    jc_mapping_shed(mapping);
    assert_true(read_kb - mapped_kb() > FILE_KB / 2);
    assert_memory_equal(mapping.bytes, bytes, sizeof bytes);
    jc_unmap(mapping);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_shed_mapping_is_not_resident_and_reads_the_same),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
