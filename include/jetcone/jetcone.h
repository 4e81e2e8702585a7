/* libjetcone reads a jetcone store or snapshot: look-ups, scans and routes, with no server.
 * Build with `pkg-config --cflags --libs jetcone`.
 *
 * Any number of threads may use a store or a view at once. Do not carry either across fork().
 * The library prints nothing, installs no signal handler and opens no connection. */
#ifndef JETCONE_H
#define JETCONE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The values are the exit statuses of the jetcone command. */
enum jetcone_status {
    JETCONE_OK = 0,
    JETCONE_FAILED = 1,
    JETCONE_BAD_REQUEST = 2,
    JETCONE_NO_ROUTE = 3,       /* Proved impossible over the known stars. */
    JETCONE_CURSOR_EXPIRED = 4, /* Too old, of another history, or in the future. */
    JETCONE_UNKNOWN_SYSTEM = 5, /* Or a name that several systems have. */
    JETCONE_GAVE_UP = 6,        /* Neither found nor disproved, or the store is busy or seeding. */
};

/* A call that fails fills this in, unless it was given NULL for it. */
struct jetcone_error {
    const char *code;  /* As in the HTTP API, such as "damaged". A static string. */
    char message[768]; /* For people. */
};

/* Such as "0.2.0": that of the library that is running. */
const char *jetcone_version(void);

/* A data folder or a snapshot. */
struct jetcone_store;

/* Opens it for reading, whether or not a server runs on it. *store is NULL on failure. A process
 * can have a data folder open only once at a time, and a snapshot any number of times. */
enum jetcone_status jetcone_open(const char *dir, struct jetcone_store **store,
                                 struct jetcone_error *err);

/* Accepts NULL. No other call may be using the store, but its views stay valid. */
void jetcone_close(struct jetcone_store *store);

/* The stars at one cursor. A view never changes, whatever happens to its store. */
struct jetcone_view;

/* Takes a view of all that any process has committed so far. *view is NULL on failure. */
enum jetcone_status jetcone_pin(struct jetcone_store *store, struct jetcone_view **view,
                                struct jetcone_error *err);

/* Accepts NULL. Until this, index files that the store has since dropped still take disk space. */
void jetcone_unpin(struct jetcone_view *view);

/* Such as "7f3a9c21-81234". It lasts as long as the view. */
const char *jetcone_cursor(const struct jetcone_view *view);

/* How many systems there are. */
uint64_t jetcone_count(const struct jetcone_view *view);

enum jetcone_fact {
    JETCONE_FACT_POSITION = 1 << 0,
    JETCONE_FACT_CLASS = 1 << 1,
    JETCONE_FACT_NAME = 1 << 2,
    JETCONE_FACT_COMPANION_LS = 1 << 3,
    JETCONE_FACT_NEUTRON_LS = 1 << 4,
    JETCONE_FACT_DWARF_LS = 1 << 5,
    JETCONE_FACT_PERMIT = 1 << 6,
    JETCONE_FACT_ID64 = 1 << 7, /* Unconfirmed in a stand-in. */
};

/* The fields of the API's system. It may be copied, and outlives its view. */
struct jetcone_system {
    uint64_t id64;
    double x, y, z;         /* In ly from Sol, exactly. */
    const char *star_class; /* The arrival star's journal code, a static string; NULL if unknown. */
    uint32_t companion_ls;  /* To the nearest scoopable companion; 0 for none. */
    uint32_t neutron_ls;    /* Likewise to a neutron star, */
    uint32_t dwarf_ls;      /* and to a white dwarf. */
    uint32_t updated_day;   /* Since 1970; 0 if undated. */
    uint16_t unconfirmed;   /* Bits of enum jetcone_fact. */
    uint16_t pinned;        /* Likewise. */
    bool scoopable;
    bool permit;
    char name[288];     /* UTF-8, ending in a NUL. */
    uint8_t disputed;   /* Bits of enum jetcone_fact. */
    uint8_t one_source; /* Likewise. */
};

/* One system by its id64, or JETCONE_UNKNOWN_SYSTEM. */
enum jetcone_status jetcone_get(const struct jetcone_view *view, uint64_t id64,
                                struct jetcone_system *system, struct jetcone_error *err);

/* One system by its name in any case, or its id64 in decimal. */
enum jetcone_status jetcone_find(const struct jetcone_view *view, const char *name,
                                 struct jetcone_system *system, struct jetcone_error *err);

/* Where a system is. Of an unknown one, only its boxel is certain, and this has the centre. */
struct jetcone_location {
    uint64_t id64;
    double x, y, z;
    double radius_ly; /* How far off the star can be; 0 if it is known. */
    bool known;
    char name[288]; /* UTF-8, ending in a NUL. */
};

/* As jetcone_find(), but any procedural name or id64 will do too. For those, `view` may be NULL. */
enum jetcone_status jetcone_locate(const struct jetcone_view *view, const char *name,
                                   struct jetcone_location *location, struct jetcone_error *err);

/* Stores up to `limit` of the systems within `radius_ly` (at most 10,000) of x, y and z, nearest
 * first, and sets *count. `classes` is a list such as "N,DA,unknown", or NULL for every class. */
enum jetcone_status jetcone_near(const struct jetcone_view *view, const double centre[3],
                                 double radius_ly, const char *classes,
                                 struct jetcone_system *systems, size_t limit, size_t *count,
                                 struct jetcone_error *err);

/* Returns false to end the scan, which still succeeds. *system lasts only for the call. */
typedef bool jetcone_visitor(const struct jetcone_system *system, void *context);

/* Visits the systems of a box, edges included, in the order of `jetcone export`. The box is x0, x1,
 * y0, y1, z0 and z1 in ly, or NULL for the whole galaxy. `classes` is as above. */
enum jetcone_status jetcone_scan(const struct jetcone_view *view, const double *box,
                                 const char *classes, jetcone_visitor *visit, void *context,
                                 struct jetcone_error *err);

/* Of Arrow's C stream interface. Any Arrow library defines it, and reads it with no copy. */
struct ArrowArrayStream;

/* The systems that jetcone_scan() would visit, in no fixed order, as record batches of at most
 * 65,536 rows. A batch may be empty. `columns` is a list of the API's fields, such as "id64,x,y,z",
 * or NULL for all. With NULL for the view there is a schema and no rows.
 *
 *     int64    id64                       utf8          name, class (nullable)
 *     float64  x, y, z                    bool          scoopable, permit
 *     date32   updated (nullable)         list of utf8  unconfirmed, pinned, disputed, one_source
 *     int32    companion_ls, neutron_ls, dwarf_ls (nullable)
 *
 * On success the caller releases the stream. It outlives the view, and its batches outlive it. If
 * reading it fails, its last error is the API's code, ": ", and the message. */
enum jetcone_status jetcone_arrow(const struct jetcone_view *view, const double *box,
                                  const char *classes, const char *columns,
                                  struct ArrowArrayStream *stream, struct jetcone_error *err);

/* The most that one route may use. Each 0 stands for the default: 15 s, 256 MiB, and the cores. */
struct jetcone_limits {
    double time_s;
    size_t memory_bytes;
    unsigned threads;
};

/* Takes the body of a POST /v1/route and sets *reply to the body of its answer: a route or, on
 * failure, an error. The caller passes *reply to free(); it is NULL only if memory ran out.
 * `limits` may be NULL. */
enum jetcone_status jetcone_route(const struct jetcone_view *view, const char *request,
                                  const struct jetcone_limits *limits, char **reply,
                                  struct jetcone_error *err);

/* Where a ship can get fuel with what is in its tank. Takes the body of a POST /v1/fuel, such as
 * {"system": "Sol", "ship": "mandalay", "fuel": 0.4}, and sets *reply as jetcone_route() does. */
enum jetcone_status jetcone_near_fuel(const struct jetcone_view *view, const char *request,
                                      char **reply, struct jetcone_error *err);

/* A call of the HTTP API: GET /v1/systems/NAME (not escaped), /v1/near, /v1/locate,
 * /v1/export/regions or /v1/export/digests, or POST /v1/route, /v1/fuel or /v1/systems. */
struct jetcone_question {
    const char *endpoint; /* Such as "GET /v1/near". */
    const char
        *request; /* In JSON: a POST's body, or a GET's parameters as an object of strings. */

    /* For a route, and each may be NULL. The calling thread asks `cancelled` every 50 ms. Once that
     * is true, the plot ends as it would at its time limit. */
    const struct jetcone_limits *limits;
    bool (*cancelled)(void *context);
    void *context;
};

/* Sets *reply to what a server would answer, as jetcone_route() does. */
enum jetcone_status jetcone_ask(const struct jetcone_view *view,
                                const struct jetcone_question *question, char **reply,
                                struct jetcone_error *err);

/* The same for GET /v1/changes: up to `limit` (at most 10,000) of the changes after a cursor, "now"
 * or "oldest". */
enum jetcone_status jetcone_changes(struct jetcone_store *store, const char *since, size_t limit,
                                    char **reply, struct jetcone_error *err);

#ifdef __cplusplus
}
#endif

#endif
