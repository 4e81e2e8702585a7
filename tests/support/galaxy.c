#include "support/galaxy.h"

#include <stdio.h>

#include "index/builder.h"
#include "support/check.h"
#include "view/stack.h"

struct jc_system test_system(uint32_t number, struct jc_point at, unsigned star_class)
{
    struct jc_system system = {
        .star = {.id64 = jc_id64_make(jc_boxel_at(at, 3), number * 40503u % (1u << 20)),
                 .at = at,
                 .day = 20000,
                 .star_class = (uint8_t)star_class},
    };
    char name[32];

    jc_name_set(&system.name, name, (size_t)sprintf(name, "Test %u", number), system.star.id64);
    return system;
}

static struct jc_view *extended(struct jc_view *view, const struct jc_system *systems, size_t count)
{
    struct jc_batch deltas = {0};
    struct jc_error err;
    struct jc_view *next;

    if (count == 0)
        return view;
    for (size_t i = 0; i < count; i++) {
        struct jc_delta delta = {.after = systems[i]};
        struct jc_system old;

        assert_ok(jc_view_record(view, systems[i].star.id64, &old, &delta.replaces, &err));
        if (delta.replaces)
            delta.before = old;
        assert_ok(jc_deltas_add(&deltas, &delta, &err));
    }
    assert_ok(jc_view_extend(view, &deltas, jc_view_cursor(view), &next, &err));
    jc_batch_release(&deltas);
    jc_view_unpin(view);
    return next;
}

struct jc_view *test_view(const struct jc_system *systems, size_t count, size_t pending)
{
    const size_t settled = count - pending, latest = JC_MIN(pending / 3, 100);
    struct jc_generation *generation;
    struct jc_builder *builder;
    struct jc_error err;
    struct jc_view *view;

    assert_ok(jc_builder_open(jc_generation_empty(), NULL, &builder, &err));
    for (size_t i = 0; i < settled; i++)
        assert_ok(jc_builder_change(builder, NULL, &systems[i], &err));
    assert_ok(jc_builder_finish(builder, NULL, &generation, &err));
    jc_builder_close(builder);
    assert_ok(jc_view_open(generation, (struct jc_cursor){1, count}, &view, &err));
    jc_generation_unpin(generation);

    view = extended(view, systems + settled, pending - latest);
    return extended(view, systems + count - latest, latest);
}
