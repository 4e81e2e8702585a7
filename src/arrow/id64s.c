#include "arrow/id64s.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { LANES = 4 };

/* Multiplying 32 bits by this, and shifting, divides them exactly by JC_BOXEL_UNITS. */
enum { BOXEL_SHIFT = 40 };
static const int64_t PER_BOXEL = (INT64_C(1) << BOXEL_SHIFT) / JC_BOXEL_UNITS + 1;

static inline int64_t word_at(const uint8_t *column, int64_t bit)
{
    int64_t word;

    memcpy(&word, column + (bit >> 3), sizeof word);
    return word;
}

AVX2 static inline __m256i addresses(const uint8_t *column, int64_t bits, int64_t first)
{
    const int64_t bit = first * bits;
    const __m256i words =
        _mm256_setr_epi64x(word_at(column, bit), word_at(column, bit + bits),
                           word_at(column, bit + 2 * bits), word_at(column, bit + 3 * bits));
    const __m256i starts = _mm256_setr_epi64x(0, bits, 2 * bits, 3 * bits) + bit;

    return _mm256_srlv_epi64(words, starts & 7) & _mm256_set1_epi64x((1LL << bits) - 1);
}

/* Appends an axis of the boxels, which has that many bits at mass code 0. `low` is how far the
 * offsets begin from the galaxy's corner. */
AVX2 static inline __m256i append_axis(__m256i ids, __m256i mass_codes, int64_t bits,
                                       const uint16_t *offsets, int64_t low)
{
    const __m256i units = _mm256_cvtepu16_epi64(_mm_loadu_si64(offsets)) + low;
    const __m256i scaled = _mm256_mul_epu32(units, _mm256_set1_epi64x(PER_BOXEL));

    return _mm256_sllv_epi64(ids, bits - mass_codes) |
           _mm256_srlv_epi64(scaled, mass_codes + (int64_t)BOXEL_SHIFT);
}

/* galaxy/id64.h has the layout. */
AVX2 static void make_id64s_avx2(const struct jc_run *run, uint64_t *restrict out)
{
    const uint8_t *column = (const uint8_t *)run->page + jc_star_layout(run->page).addresses;
    const struct jc_point low = run->bounds.low, corner = JC_GALAXY.low;

    for (int64_t i = 0; i < run->count; i += LANES) {
        const __m256i address = addresses(column, run->page->address_bits, i);
        const __m256i mass_codes = address & 7;
        __m256i ids = _mm256_srli_epi64(address, 3);

        ids = append_axis(ids, mass_codes, 14, run->x + i, low.x - corner.x);
        ids = append_axis(ids, mass_codes, 13, run->y + i, low.y - corner.y);
        ids = append_axis(ids, mass_codes, 14, run->z + i, low.z - corner.z);
        ids = _mm256_slli_epi64(ids, 3) | mass_codes;
        memcpy(out + i, &ids, sizeof ids);
    }
}

#endif

void jc_run_id64s(const struct jc_run *run, uint64_t ids[JC_RUN_MAX])
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        make_id64s_avx2(run, ids);
        return;
    }
#endif
    for (uint32_t slot = 0; slot < run->count; slot++)
        ids[slot] = jc_run_id64(run, slot);
}
