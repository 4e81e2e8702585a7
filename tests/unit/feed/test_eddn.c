#include <stdio.h>
#include <zlib.h>

#include "base/clock.h"
#include "events/event.h"
#include "feed/eddn.h"
#include "support/check.h"
#include "support/heard.h"

#define STAMP "'timestamp':'2024-01-02T03:04:05Z'"
#define ADDRESS "'SystemAddress':3238296097059"
#define POSITION "'StarPos':[-9530.5,-910.28125,19808.125]"
#define NAME "'StarSystem':'Eol Prou RS-T d3-94'"
#define PLACE NAME "," ADDRESS "," POSITION
#define JUMP STAMP ",'event':'FSDJump',"
#define SCAN STAMP ",'event':'Scan'," PLACE ","

enum { DAY = 19724 };

static struct jc_eddn *eddn;
static struct test_heard heard;
static const struct jc_star *const star = &heard.reports[0].system.star;
static Bytef frame[JC_EDDN_FRAME_MAX + 1];

/* Each of these returns the name of the reason for rejection, "accepted" or "ignored". */

static const char *decode(size_t size)
{
    const struct jc_sink sink = test_sink(&heard);
    struct jc_error err;

    heard = (struct test_heard){0};
    assert_ok(jc_eddn_decode(eddn, frame, size, &sink, &err));
    assert_true(heard.rejected == 0 || (heard.rejected == 1 && heard.accepted == 0));
    return heard.rejected > 0   ? jc_reject_name(heard.reason)
           : heard.accepted > 0 ? "accepted"
                                : "ignored";
}

static size_t deflated(const char *text)
{
    uLongf size = sizeof frame;

    assert_int_equal(compress2(frame, &size, (const Bytef *)text, strlen(text), 1), Z_OK);
    return size;
}

static const char *send_text(const char *text)
{
    return decode(deflated(text));
}

static const char *envelope(const char *schema, const char *header, const char *members)
{
    return test_json(
        "{'$schemaRef':'https://eddn.edcd.io/schemas/%s','header':{%s},'message':{%s}}", schema,
        header, members);
}

static const char *send_message(const char *schema, const char *members)
{
    return send_text(envelope(schema, "", members));
}

static const char *send_event(const char *members)
{
    return send_message("journal/1", members);
}

static const char *send_header(const char *header)
{
    return send_text(envelope("journal/1", header, JUMP PLACE));
}

static void test_each_schema_gives_its_facts_at_their_rank(void **state)
{
    enum { SENT = JC_WEAK_POSITION, ALL_SENT = JC_WEAK_POSITION | JC_WEAK_NAME };
    static const struct {
        const char *schema, *event, *name_key;
        unsigned weak;
    } KINDS[] = {
        {"journal/1", "FSDJump", "StarSystem", 0},
        {"journal/1", "Location", "StarSystem", 0},
        {"journal/1", "CarrierJump", "StarSystem", 0},
        {"journal/1", "Scan", "StarSystem", SENT},
        {"journal/1", "Docked", "StarSystem", ALL_SENT},
        {"scanbarycentre/1", "ScanBaryCentre", "StarSystem", SENT},
        {"fssdiscoveryscan/1", "FSSDiscoveryScan", "SystemName", SENT},
        {"fssallbodiesfound/1", "FSSAllBodiesFound", "SystemName", SENT},
        {"codexentry/1", "CodexEntry", "System", SENT},
        {"journal/1", "SAASignalsFound", "StarSystem", ALL_SENT},
        {"navbeaconscan/1", "NavBeaconScan", "StarSystem", ALL_SENT},
        {"fssbodysignals/1", "FSSBodySignals", "StarSystem", ALL_SENT},
        {"approachsettlement/1", "ApproachSettlement", "StarSystem", ALL_SENT},
        {"scanorganic/1", "ScanOrganic", "StarSystem", ALL_SENT},
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(KINDS); i++) {
        const char *members = test_json(STAMP ",'event':'%s','%s':'Colonia'," ADDRESS "," POSITION,
                                        KINDS[i].event, KINDS[i].name_key);

        assert_string_equal(send_message(KINDS[i].schema, members), "accepted");
        assert_int_equal(heard.reports[0].flags, JC_REPORT_HAS_POSITION);
        assert_true(jc_system_has_name(&heard.reports[0].system, "Colonia"));
        assert_true(jc_point_equal(star->at, (struct jc_point){-304976, -29129, 633860}));
        assert_int_equal(star->id64, 3238296097059);
        assert_int_equal(star->flags, KINDS[i].weak);
        assert_int_equal(star->star_class, JC_CLASS_UNKNOWN);
        assert_int_equal(star->day, DAY);
    }
}

static void test_a_schema_is_matched_exactly(void **state)
{
    (void)state;
    assert_string_equal(send_message("journal/1/test", JUMP PLACE), "unknown_schema");
    assert_string_equal(send_message("journal/2", JUMP PLACE), "unknown_schema");
    assert_string_equal(send_text(test_json("{'$schemaRef':'journal/1','message':{}}")),
                        "unknown_schema");
    assert_string_equal(send_message("fsssignaldiscovered/1", JUMP PLACE), "ignored");
    assert_string_equal(send_message("commodity/3", STAMP), "ignored");
    assert_string_equal(send_message("outfitting/3", STAMP), "ignored");
    assert_string_equal(send_message("commodity/3/test", STAMP), "unknown_schema");
    assert_string_equal(send_text(test_json("{'message':{},'$schemaRef':'%s'}",
                                            "https://eddn.edcd.io/schemas/shipyard/2")),
                        "ignored");
    assert_string_equal(send_event(STAMP ",'event':'StartJump'," PLACE), "ignored");
}

static void test_only_the_live_galaxy_is_taken(void **state)
{
    static const char *const LIVE[] = {"'4.0.0.1904'", "'10.1'", "'CAPI-Live-journal'",
                                       "''",           "null",   "4"};
    static const char *const OTHER[] = {"'3.8.0.407'", "'CAPI-Legacy-journal'", "3.8",
                                        "'4.0.0.100 Alpha 4'", "'4.1 (Beta 2)'"};

    (void)state;
    for (size_t i = 0; i < JC_COUNT(LIVE); i++)
        assert_string_equal(send_header(test_json("'gameversion':%s", LIVE[i])), "accepted");
    for (size_t i = 0; i < JC_COUNT(OTHER); i++)
        assert_string_equal(send_header(test_json("'gameversion':%s", OTHER[i])), "game_version");
}

static void test_the_day_is_the_earliest_of_sender_gateway_and_today(void **state)
{
    (void)state;
    send_header("'gatewayTimestamp':'2024-01-01T23:59:59.999999Z'");
    assert_int_equal(star->day, DAY - 1);
    send_header("'gatewayTimestamp':'2024-01-09T00:00:00Z'");
    assert_int_equal(star->day, DAY);
    send_header("'gatewayTimestamp':17");
    assert_int_equal(star->day, DAY);

    const uint16_t today = jc_today();
    send_event("'timestamp':'3310-01-01T00:00:00Z','event':'FSDJump'," PLACE);
    assert_in_range(star->day, today, jc_today());
}

static void test_the_arrival_star_is_the_one_at_no_distance(void **state)
{
    (void)state;
    send_event(SCAN "'BodyID':3,'StarType':'N','DistanceFromArrivalLS':0.0");
    assert_int_equal(star->star_class, JC_CLASS_NEUTRON);
    assert_int_equal(star->flags & JC_WEAK_CLASS, 0);

    send_event(SCAN "'BodyID':0,'StarType':'K','DistanceFromArrivalLS':12.5");
    assert_int_equal(star->star_class, JC_CLASS_UNKNOWN);
    assert_int_equal(star->companion_ls[JC_COMPANION_SCOOP], 13);

    assert_string_equal(send_event(SCAN "'StarType':'N','DistanceFromArrivalLS':'0'"), "accepted");
    assert_false(jc_star_boosts(star));
    assert_string_equal(send_event(SCAN "'StarType':7,'DistanceFromArrivalLS':0"), "accepted");
    assert_int_equal(star->star_class, JC_CLASS_UNKNOWN);
}

static void test_a_route_is_taken_whole_or_not_at_all(void **state)
{
#define SOL "'StarSystem':'Sol','SystemAddress':10477373803,'StarClass':'G'"
#define ROUTE STAMP ",'Route':[{" PLACE ",'StarClass':'F'},"
    (void)state;
    send_message("navroute/1", ROUTE "{" SOL ",'StarPos':[0,0,0]}]");
    assert_int_equal(heard.accepted, 2);
    assert_int_equal(star->flags, JC_WEAK_CLASS);
    assert_int_equal(heard.reports[1].system.star.star_class, JC_CLASS_G);

    assert_string_equal(send_message("navroute/1", ROUTE "{" SOL "," POSITION "}]"),
                        "outside_boxel");
    assert_string_equal(send_message("navroute/1", ROUTE "7]"), "bad_record");
    assert_string_equal(send_message("navroute/1", STAMP), "bad_record");
    assert_string_equal(send_message("navroute/1", STAMP ",'Route':[]"), "ignored");
}

static void test_each_fault_has_its_reason(void **state)
{
    static const char *const CASES[][2] = {
        {STAMP "," PLACE, "bad_record"},
        {"'event':'FSDJump'," PLACE, "bad_date"},
        {"'timestamp':'noon','event':'FSDJump'," PLACE, "bad_date"},
        {JUMP NAME "," POSITION, "bad_id64"},
        {JUMP NAME "," POSITION ",'SystemAddress':3238296097059.0", "bad_id64"},
        {JUMP NAME "," POSITION ",'SystemAddress':-3238296097059", "bad_id64"},
        {JUMP NAME "," POSITION ",'SystemAddress':36032035315061027", "bad_id64"},
        {JUMP NAME "," POSITION ",'SystemAddress':9223372036854775808", "bad_json"},
        {JUMP NAME "," ADDRESS, "bad_position"},
        {JUMP NAME "," ADDRESS ",'StarPos':[1,2]", "bad_position"},
        {JUMP NAME "," ADDRESS ",'StarPos':[1,2,'3']", "bad_position"},
        {JUMP NAME "," ADDRESS ",'StarPos':[1,2,1e300]", "bad_position"},
        {JUMP NAME "," ADDRESS ",'StarPos':[0,0,0]", "outside_boxel"},
        {JUMP ADDRESS "," POSITION, "bad_name"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':''", "bad_name"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':5", "bad_name"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':'a\\u0000b'", "bad_json"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':'a\xff'", "bad_json"},
        {JUMP PLACE ",'StarSystem':'Twice'", "bad_json"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':'Eol Prou RS-T d3-95'", "wrong_system"},
        {JUMP ADDRESS "," POSITION ",'StarSystem':'Eol Prou QS-T d3-94'", "wrong_system"},
        {SCAN "'BodyName':'Eol Prou LW-L c8-127 A 1'", "wrong_system"},
        {SCAN "'BodyName':'Eol Prou RS-T d3-94 A 1'", "accepted"},
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(CASES); i++)
        if (strcmp(send_event(CASES[i][0]), CASES[i][1]) != 0)
            fail_msg("%s: %s", CASES[i][0], send_event(CASES[i][0]));
    assert_string_equal(
        send_event(test_json(JUMP ADDRESS "," POSITION ",'StarSystem':'%0256d'", 0)), "bad_name");
    assert_string_equal(send_text("[]"), "bad_record");
    assert_string_equal(send_text(""), "bad_json");
}

static void test_an_address_above_2_to_the_53_is_exact(void **state)
{
    const uint64_t id64 = UINT64_C(3238296097059) + (UINT64_C(1) << 54);

    (void)state;
    send_event(test_json(JUMP "'StarSystem':'Big','SystemAddress':%ju," POSITION, (uintmax_t)id64));
    assert_int_equal(star->id64, id64);
}

static void test_a_frame_is_one_whole_zlib_stream(void **state)
{
    const size_t size = deflated(envelope("journal/1", "", JUMP PLACE));

    (void)state;
    for (size_t cut = 0; cut < size; cut++)
        assert_string_equal(decode(cut), "bad_compression");
    assert_string_equal(decode(size + 1), "bad_compression");
    assert_string_equal(decode(size), "accepted");
    frame[size - 1] ^= 1;
    assert_string_equal(decode(size), "bad_compression");
}

static void test_sizes_and_depth_have_limits(void **state)
{
    static char text[JC_EDDN_INFLATED_MAX + 2];
    const char *sound = envelope("journal/1", "", JUMP PLACE);

    (void)state;
    assert_string_equal(decode(JC_EDDN_FRAME_MAX + 1), "too_large");
    snprintf(text, sizeof text, "%*s", JC_EDDN_INFLATED_MAX, sound);
    assert_string_equal(send_text(text), "accepted");
    text[JC_EDDN_INFLATED_MAX] = ' ';
    assert_string_equal(send_text(text), "too_large");

    memset(text, '[', 100000);
    text[100000] = '\0';
    assert_string_equal(send_text(text), "bad_json");

    char *end = stpcpy(text, envelope("navroute/1", "", STAMP ",'Route':[0")) - strlen("}}");
    for (int hops = 1; hops <= JC_ROUTE_HOPS_MAX; hops++)
        end = stpcpy(end, ",0");
    stpcpy(end, "]}}");
    assert_string_equal(send_text(text), "too_large");
}

static int open_decoder(void **state)
{
    struct jc_error err;

    (void)state;
    return jc_eddn_open(&eddn, &err) != JC_OK;
}

static int close_decoder(void **state)
{
    (void)state;
    jc_eddn_close(eddn);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_schema_gives_its_facts_at_their_rank),
        cmocka_unit_test(test_a_schema_is_matched_exactly),
        cmocka_unit_test(test_only_the_live_galaxy_is_taken),
        cmocka_unit_test(test_the_day_is_the_earliest_of_sender_gateway_and_today),
        cmocka_unit_test(test_the_arrival_star_is_the_one_at_no_distance),
        cmocka_unit_test(test_a_route_is_taken_whole_or_not_at_all),
        cmocka_unit_test(test_each_fault_has_its_reason),
        cmocka_unit_test(test_an_address_above_2_to_the_53_is_exact),
        cmocka_unit_test(test_a_frame_is_one_whole_zlib_stream),
        cmocka_unit_test(test_sizes_and_depth_have_limits),
    };

    return cmocka_run_group_tests(tests, open_decoder, close_decoder);
}
