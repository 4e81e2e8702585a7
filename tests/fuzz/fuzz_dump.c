/* A file that a user brings, in any format and any packing. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dump/dump.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int fd = memfd_create("dump", 0);
    const ssize_t written = write(fd, data, size);
    struct jc_dump_summary summary;
    struct jc_error err;
    char path[32];

    assert(written == (ssize_t)size);
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    const enum jc_status status = jc_dump_read(path, NULL, &FUZZ_SINK, NULL, &summary, &err);
    assert(status == JC_E_INPUT || (status == JC_OK && summary.format != NULL));
    close(fd);
    return 0;
}
