#include "support/check.h"
#include "support/galaxy.h"
#include "support/heard.h"
#include "wire/request.h"
#include "wire/route.h"

enum { SYSTEMS = 6 };

static int make_view(void **state)
{
    struct jc_system systems[SYSTEMS];

    for (uint32_t i = 0; i < SYSTEMS; i++)
        systems[i] =
            test_system(i, (struct jc_point){(int32_t)i * 30 * JC_UNITS_PER_LY, 0, 0}, JC_CLASS_K);
    *state = test_view(systems, SYSTEMS, 0);
    return 0;
}

static int free_view(void **state)
{
    jc_view_unpin(*state);
    return 0;
}

static json_t *parsed(const char *text)
{
    json_t *json = json_loads(test_json("%s", text), JSON_DECODE_ANY, NULL);

    assert_non_null(json);
    return json;
}

static json_t *request_with(const char *fields)
{
    json_t *request = parsed("{'from':'Test 0','to':'Test 5','ship':'mandalay'}");

    assert_int_equal(json_object_update_new(request, parsed(fields)), 0);
    return request;
}

static void read_trip(const struct jc_view *view, const char *fields, struct jc_trip *trip)
{
    json_t *request = request_with(fields), *details = NULL;
    struct jc_error err;

    assert_ok(jc_trip_read(trip, view, request, &details, &err));
    assert_null(details);
    json_decref(request);
}

static void test_the_defaults_depend_on_the_vessel(void **state)
{
    struct jc_trip trip;
    const struct jc_request *r = &trip.request;

    read_trip(*state, "{'fuel':null}", &trip);
    assert_true(r->fuel == 32 && r->reserve == 0.96 && r->margin_ly == 0.3 && !r->margin_given);
    assert_true(r->top_up_safe && r->neutrons && !r->white_dwarfs && !r->secondary_boosts);
    assert_true(r->effort == JC_EFFORT_NORMAL && r->objective == JC_FEWEST_JUMPS);
    assert_true(r->max_companion_ls == 1500 && r->injections[2] == 0 && !r->all_permits);
    jc_trip_release(&trip);

    read_trip(*state, "{'ship':null,'range':50,'reserve':3}", &trip);
    assert_true(r->margin_ly == 0 && r->reserve == 0 && r->ship.neutron_boost == 4);
    jc_trip_release(&trip);

    read_trip(*state, "{'ship':null,'carrier':{},'injections':'when-needed'}", &trip);
    assert_true(r->ship.max_range == 500 && !r->neutrons && r->injections[0] == 0);
    assert_true(trip.carrier.calculate_starting_fuel);
    jc_trip_release(&trip);
}

static void test_lists_come_out_as_the_planner_wants_them(void **state)
{
    struct jc_trip trip;
    const struct jc_request *r = &trip.request;

    read_trip(*state,
              "{'via':['Test 4','Test 1'],'permits':['bleia','Col 70','Achenar','Test 2'],"
              "'avoid':['Test 3','Test 2','Test 1',{'x':1,'y':2,'z':3,'radius':4}],"
              "'injections':'when-needed','injection_stock':{'standard':2},'fuel':32.0001}",
              &trip);
    assert_int_equal(r->stop_count, 4);
    assert_true(jc_ly(r->stops[1].at.x) == 120 && jc_ly(r->stops[3].at.x) == 150);
    assert_int_equal(r->avoided.count, 3);
    assert_true(r->avoided.ids[0] < r->avoided.ids[1] && r->avoided.ids[1] < r->avoided.ids[2]);
    assert_true(r->avoided_sphere_count == 1 && r->avoided_spheres[0].radius_ly == 4);
    assert_int_equal(r->permitted.count, 1);
    assert_int_equal(__builtin_popcount(r->permitted_regions), 5 + 1);
    assert_true(r->injections[0] == 0 && r->injections[1] == 2 && r->fuel == 32);
    jc_trip_release(&trip);
}

/* Whatever is put in a field, there is a route or a refusal, and a bad value names its field. */
static void test_every_field_survives_every_kind_of_value(void **state)
{
    static const char *const VALUES[] = {
        "null",
        "true",
        "0",
        "-1",
        "0.01",
        "1",
        "20",
        "100000",
        "1e308",
        "9223372036854775807",
        "''",
        "'all'",
        "'Test 1'",
        "[]",
        "[[]]",
        "[null]",
        "[1,{}]",
        "{}",
        "{'x':1}",
        "{'x':1e9,'y':0,'z':0,'radius':1}",
        "{'x':1e6,'y':-1e6,'z':0,'radius':1e6}",
    };
    const struct jc_plot_limits limits = {.time_s = 60, .memory_bytes = 64 << 20, .threads = 1};

    for (const struct jc_field *field = JC_REQUEST_FIELDS; field->name != NULL; field++) {
        for (size_t i = 0; i < 2 * JC_COUNT(VALUES); i++) {
            json_t *request = request_with(i % 2 ? "{'ship':null,'range':40}" : "{}"), *reply;
            struct jc_error err;

            json_object_set_new(request, field->name, parsed(VALUES[i / 2]));
            const enum jc_status status = jc_wire_route(*state, request, &limits, &reply, &err);
            if (status == JC_OK)
                assert_true(json_array_size(json_object_get(reply, "hops")) > 0);
            else if (status == JC_E_REQUEST || status == JC_E_UNKNOWN_SYSTEM)
                assert_says(err.text, field->name);
            else if (status != JC_E_NO_ROUTE && status != JC_E_GAVE_UP)
                fail_msg("%s = %s: %s", field->name, VALUES[i / 2], err.text);
            json_decref(reply);
            json_decref(request);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_defaults_depend_on_the_vessel),
        cmocka_unit_test(test_lists_come_out_as_the_planner_wants_them),
        cmocka_unit_test(test_every_field_survives_every_kind_of_value),
    };

    return cmocka_run_group_tests(tests, make_view, free_view);
}
