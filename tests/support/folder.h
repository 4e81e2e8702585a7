/* A temporary folder for a cmocka test, whose path is the test's *state. */
#ifndef JC_TESTS_FOLDER_H
#define JC_TESTS_FOLDER_H

int test_folder_make(void **state);
int test_folder_remove(void **state);

/* Copying replaces `to`. */
void test_folder_copy(const char *from, const char *to);

#define test_in_folder(test) \
    cmocka_unit_test_setup_teardown(test, test_folder_make, test_folder_remove)

#endif
