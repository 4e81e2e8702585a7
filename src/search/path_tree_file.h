/* A tree on disk: a sealed head, the text of the request that it was built for, and the entries.
 * The file is a cache. Routes from it are flown before they are given, so the entries need no seal.
 */
#ifndef JC_SEARCH_PATH_TREE_FILE_H
#define JC_SEARCH_PATH_TREE_FILE_H

#include "base/file.h"
#include "search/path_tree.h"

struct jc_tree_file {
    struct jc_mapping mapping; /* jc_unmap() closes the file, and ends the two below. */
    struct jc_tree tree;
    const char *request;
};

/* Fails unless the path is free, or names an earlier tree. */
JC_MUST_USE enum jc_status jc_tree_file_check(const char *path, struct jc_error *err);

JC_MUST_USE enum jc_status jc_tree_file_write(const char *path, const struct jc_tree *tree,
                                              const char *request, struct jc_error *err);

/* Close it even after a failure. */
JC_MUST_USE enum jc_status jc_tree_file_open(const char *path, struct jc_tree_file *file,
                                             struct jc_error *err);

#endif
