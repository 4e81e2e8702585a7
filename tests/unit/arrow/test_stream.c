/* What the Arrow stream holds, and who owns it. The Python tests read it with real consumers. */
#include "arrow/id64s.h"
#include "arrow/stream.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "view/scan.h"

enum { SYSTEMS = 9000, PENDING = 700 };

/* Each is as large as a system can be, and its x and class tell which it is. */
static struct jc_view *crowded_view(void)
{
    struct jc_system *systems = calloc(SYSTEMS, sizeof *systems);
    char name[JC_NAME_MAX];

    assert_non_null(systems);
    memset(name, 'n', sizeof name);
    for (uint32_t i = 0; i < SYSTEMS; i++) {
        const uint32_t number = i * 7 % SYSTEMS;

        systems[i] =
            test_system(number, (struct jc_point){(int32_t)number, 0, 0}, number % JC_CLASS_COUNT);
        systems[i].star.flags = JC_PINS | JC_WEAK_CLASS | JC_WEAK_POSITION | JC_WEAK_NAME;
        systems[i].star.doubts = JC_ALL_DISPUTES;
        jc_name_set(&systems[i].name, name, sizeof name, systems[i].star.id64);
    }

    struct jc_view *view = test_view(systems, SYSTEMS, PENDING);
    free(systems);
    return view;
}

/* The stream outlives its view. */
static struct ArrowArrayStream open_stream(const char *names, struct jc_box box, uint64_t classes)
{
    struct jc_view *view = crowded_view();
    struct ArrowArrayStream stream;
    struct jc_columns columns;
    struct jc_error err;

    assert_ok(jc_columns_read(names, &columns, &err));
    assert_ok(jc_arrow_stream_open(view, box, classes, &columns, &stream, &err));
    jc_view_unpin(view);
    return stream;
}

static void check_row(const struct ArrowArray *batch, int64_t row, bool seen[SYSTEMS])
{
    const uint64_t *ids = batch->children[0]->buffers[1];
    const double *xs = batch->children[2]->buffers[1];
    const uint8_t *has_class = batch->children[5]->buffers[0];
    const int32_t *offsets = batch->children[5]->buffers[1];
    const char *codes = batch->children[5]->buffers[2];
    const uint32_t number = (uint32_t)(xs[row] * JC_UNITS_PER_LY);
    const char *code = jc_class_code(number % JC_CLASS_COUNT);

    assert_false(seen[number]);
    seen[number] = true;
    assert_int_equal(ids[row],
                     test_system(number, (struct jc_point){(int32_t)number, 0, 0}, 0).star.id64);
    assert_int_equal(has_class[row / 8] >> row % 8 & 1, code != NULL);
    assert_int_equal(offsets[row + 1] - offsets[row], code != NULL ? strlen(code) : 0);
    if (code != NULL)
        assert_memory_equal(codes + offsets[row], code, strlen(code));
}

static void test_the_largest_systems_each_come_once(void **state)
{
    struct ArrowArrayStream stream = open_stream(NULL, JC_GALAXY, JC_ANY_CLASS);
    bool seen[SYSTEMS] = {false};
    struct ArrowArray batch;
    unsigned batches = 0;

    (void)state;
    for (; stream.get_next(&stream, &batch) == 0 && batch.release != NULL; batches++) {
        for (int64_t row = 0; row < batch.length; row++)
            check_row(&batch, row, seen);
        batch.release(&batch);
        assert_null(batch.release);
    }
    assert_null(stream.get_last_error(&stream));
    assert_null(memchr(seen, false, sizeof seen));
    assert_true(batches > 2);
    stream.release(&stream);
}

static void test_a_child_that_is_moved_out_outlives_the_rest(void **state)
{
    const struct jc_box box = {{0, 0, 0}, {10 * JC_CLASS_COUNT - 1, 0, 0}};
    struct ArrowArrayStream stream = open_stream("x,pinned", box, 1 << JC_CLASS_NEUTRON);
    struct ArrowSchema schema;
    struct ArrowArray batch;

    (void)state;
    assert_int_equal(stream.get_schema(&stream, &schema), 0);
    assert_int_equal(stream.get_next(&stream, &batch), 0);
    stream.release(&stream);

    struct ArrowSchema field = *schema.children[1];
    struct ArrowArray column = *batch.children[1];
    schema.children[1]->release = NULL;
    batch.children[1]->release = NULL;
    schema.release(&schema);
    batch.release(&batch);

    assert_string_equal(field.children[0]->format, "u");
    assert_int_equal(column.length, 10);
    assert_int_equal(column.children[0]->length, 10 * JC_FACT_COUNT);
    assert_memory_equal(column.children[0]->buffers[2], "positionclass", strlen("positionclass"));
    field.release(&field);
    column.release(&column);
}

static void test_a_runs_id64s_are_those_of_its_slots(void **state)
{
    struct jc_system *systems = calloc(SYSTEMS, sizeof *systems);
    uint64_t seed = 1, ids[JC_RUN_MAX];
    struct jc_scan scan;
    struct jc_error err;
    size_t count = 0;

    (void)state;
    assert_non_null(systems);
    test_awkward_systems(&seed, systems, SYSTEMS);

    struct jc_view *view = test_view(systems, SYSTEMS, 0);
    jc_scan_start(&scan, view, JC_TABLE_SYSTEMS, JC_GALAXY, &err);
    for (; jc_scan_next(&scan); count += scan.run.count) {
        jc_run_id64s(&scan.run, ids);
        for (uint32_t slot = 0; slot < scan.run.count; slot++)
            assert_int_equal(ids[slot], jc_run_id64(&scan.run, slot));
    }
    assert_int_equal(count, SYSTEMS);
    jc_view_unpin(view);
    free(systems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_largest_systems_each_come_once),
        cmocka_unit_test(test_a_child_that_is_moved_out_outlives_the_rest),
        cmocka_unit_test(test_a_runs_id64s_are_those_of_its_slots),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
