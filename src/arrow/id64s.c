#include "arrow/id64s.h"

#include "index/key.h"

enum { LANES = 8 };

/* The inner loops have a fixed length, so that the compiler makes them vector instructions. */
__attribute__((always_inline)) static inline void make_id64s(const struct jc_run *run,
                                                             uint64_t *restrict ids)
{
    const uint8_t *addresses = (const uint8_t *)run->page + jc_star_layout(run->page).addresses;
    const unsigned bits = run->page->address_bits;
    const struct jc_point low = run->bounds.low;

    for (uint32_t slot = 0; slot < run->count; slot++) {
        uint64_t word;

        memcpy(&word, addresses + slot * bits / 8, sizeof word);
        ids[slot] = jc_low_bits(word >> slot * bits % 8, bits);
    }
    for (size_t slot = run->count; slot % LANES != 0; slot++)
        ids[slot] = 0;
    for (size_t first = 0; first < run->count; first += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            const size_t i = first + lane;
            const struct jc_point at = {low.x + run->x[i], low.y + run->y[i], low.z + run->z[i]};

            ids[i] = jc_id64_make(jc_boxel_at(at, ids[i] & 7), ids[i] >> 3);
        }
    }
}

#ifdef __x86_64__
/* Only AVX2 can shift each lane by a number of its own. */
__attribute__((target("avx2,bmi2"))) static void make_id64s_avx2(const struct jc_run *run,
                                                                 uint64_t *restrict ids)
{
    make_id64s(run, ids);
}
#endif

void jc_run_id64s(const struct jc_run *run, uint64_t ids[JC_RUN_MAX])
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        make_id64s_avx2(run, ids);
        return;
    }
#endif
    make_id64s(run, ids);
}
