#include "http/web.h"

#include <string.h>

#include "dump/stop_list.h"
#include "http/embed.h"
#include "wire/ship.h"

#define SCRIPT "text/javascript; charset=utf-8"

/* clang-format off */
#define WEB_FILES(X)                                 \
    X(index, html, "text/html; charset=utf-8")       \
    X(style, css, "text/css; charset=utf-8")         \
    X(icon, svg, "image/svg+xml")                    \
    X(actions, js, SCRIPT)                           \
    X(api, js, SCRIPT)                               \
    X(chart, js, SCRIPT)                             \
    X(cockpit, js, SCRIPT)                           \
    X(complaints, js, SCRIPT)                        \
    X(csv, js, SCRIPT)                               \
    X(density, js, SCRIPT)                           \
    X(dom, js, SCRIPT)                               \
    X(flight, js, SCRIPT)                            \
    X(form, js, SCRIPT)                              \
    X(header, js, SCRIPT)                            \
    X(journal, js, SCRIPT)                           \
    X(link, js, SCRIPT)                              \
    X(main, js, SCRIPT)                              \
    X(map, js, SCRIPT)                               \
    X(maps, js, SCRIPT)                              \
    X(memory, js, SCRIPT)                            \
    X(nearby, js, SCRIPT)                            \
    X(paint, js, SCRIPT)                             \
    X(remedies, js, SCRIPT)                          \
    X(server, js, SCRIPT)                            \
    X(state, js, SCRIPT)                             \
    X(steps, js, SCRIPT)                             \
    X(stops, js, SCRIPT)                             \
    X(summary, js, SCRIPT)                           \
    X(table, js, SCRIPT)                             \
    X(trip, js, SCRIPT)                              \
    X(trouble, js, SCRIPT)                           \
    X(words, js, SCRIPT)

#define EMBED(stem, extension, type) JC_EMBED(jc_web_##stem, "src/http/web/" #stem "." #extension)
#define ROW(stem, extension, type) {#stem "." #extension, type, jc_web_##stem},

WEB_FILES(EMBED)

static const struct {
    const char *name, *type, *text;
} FILES[] = {WEB_FILES(ROW)};
/* clang-format on */

/* Names come from anyone. Should one ever become markup, it could still run and fetch nothing. */
static const char POLICY[] = "default-src 'none'; script-src 'self'; style-src 'self'; "
                             "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                             "form-action 'self'";

enum jc_status jc_web_file(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    const char *name = exchange->tail[0] != '\0' ? exchange->tail : FILES[0].name;

    (void)reply;
    for (size_t i = 0; i < JC_COUNT(FILES); i++) {
        if (strcmp(name, FILES[i].name) == 0) {
            jc_respond(exchange, jc_status_info(JC_OK)->http_status, FILES[i].type, FILES[i].text,
                       strlen(FILES[i].text));
            jc_respond_header(exchange, "Content-Security-Policy", POLICY);
            jc_respond_header(exchange, "Cache-Control", "no-cache");
            return JC_OK;
        }
    }
    return jc_fail(err, JC_E_NOT_FOUND, "the page has no file %.200s", name);
}

enum jc_status jc_web_presets(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    (void)exchange;
    *reply = jc_wire_presets();
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

/* Anyone else is not even told that a journal is followed. */
enum jc_status jc_web_here(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    struct jc_cockpit *cockpit = exchange->service->cockpit;
    json_t *state;

    (void)reply;
    if (cockpit == NULL || !exchange->is_pilots)
        return jc_fail(err, JC_E_NOT_FOUND,
                       "this needs serve --journal, and a request from the server's own machine");
    JC_TRY(jc_cockpit_read(cockpit, &state, err));
    jc_respond_json(exchange, jc_status_info(JC_OK)->http_status, state);
    jc_respond_header(exchange, "Cache-Control", "no-store");
    json_decref(state);
    return JC_OK;
}

enum jc_status jc_web_read(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    const size_t size = exchange->body.count;
    const char *text = size > 0 ? exchange->body.items : "";

    if (strcmp(exchange->tail, "ship") == 0) {
        struct jc_named_ship ship;

        JC_TRY(jc_wire_ship_from_text("ship", text, size, &ship, err));
        *reply = json_pack("{so}", "ship", jc_wire_ship(&ship));
    } else if (strcmp(exchange->tail, "stops") == 0) {
        json_t *names;

        JC_TRY(jc_stop_list_parse("the list", text, size, &names, err));
        *reply = json_pack("{so}", "stops", names);
    } else {
        return jc_fail(err, JC_E_NOT_FOUND, "only a ship or stops can be read, not %.200s",
                       exchange->tail);
    }
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}
