#include "graph/filter.h"

static bool in_sphere(struct jc_point at, const struct jc_cap_filter *filter, unsigned sphere)
{
    const struct jc_point centre = filter->centres[sphere];
    const struct jc_vector offset = {(float)(at.x - centre.x), (float)(at.y - centre.y),
                                     (float)(at.z - centre.z)};

    return jc_vector_square(offset) <= filter->radii_sq[sphere];
}

static uint32_t filter_run(const struct jc_run *run, const struct jc_cap_filter *filter,
                           uint8_t kept[JC_RUN_MAX])
{
    uint32_t count = 0;

    for (uint32_t i = 0, boxed = jc_run_select(run, filter->box, kept); i < boxed; i++) {
        const struct jc_point at = jc_run_point(run, kept[i]);

        kept[count] = kept[i];
        count += in_sphere(at, filter, 0) & in_sphere(at, filter, 1);
    }
    return count;
}

static float gap(float at, float centre, float half_edge)
{
    const float beyond = fabsf(at - centre) - half_edge;

    return JC_MAX(beyond, 0);
}

static bool is_worth(const struct jc_octet *octet, unsigned i, const struct jc_octet_filter *filter)
{
    const float distance = sqrtf(jc_vector_square((struct jc_vector){
        gap(octet->x[i], filter->centre.x, filter->half_edge),
        gap(octet->y[i], filter->centre.y, filter->half_edge),
        gap(octet->z[i], filter->centre.z, filter->half_edge),
    }));
    const float value = octet->value[i];

    if (distance <= filter->reach &&
        (value <= filter->limit || (octet->may_have_fuel >> i & 1 && value <= filter->fuel_limit)))
        return true;

    const float strides = ceilf((distance - filter->reach) * filter->per_stride);

    return distance <= filter->farthest &&
           value + JC_MAX(strides, 1) * filter->stride_cost <= filter->far_limit;
}

static uint32_t filter_octets(const struct jc_octet *octets, uint32_t count,
                              const struct jc_octet_filter *filter, uint32_t *kept)
{
    const float highest = jc_octet_filter_highest(filter);
    uint32_t found = 0;

    for (uint32_t i = 0; i < count && octets[i].value[0] <= highest; i++)
        for (unsigned place = 0; place < 8; place++)
            if (is_worth(&octets[i], place, filter))
                kept[found++] = 8 * i + place;
    return found;
}

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256 square_of(__m256 x, __m256 y, __m256 z)
{
    return x * x + y * y + z * z;
}

AVX2 static inline unsigned at_most(__m256 values, float limit)
{
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(values, _mm256_set1_ps(limit), _CMP_LE_OQ));
}

/* Integers until the last step, so that the page's corner cannot change the rounding. */
AVX2 static inline __m256 offsets(const uint16_t *column, int32_t shift)
{
    const __m256i wide = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i_u *)column));

    return _mm256_cvtepi32_ps(_mm256_add_epi32(wide, _mm256_set1_epi32(shift)));
}

AVX2 static inline unsigned eight_in_sphere(const struct jc_run *run, uint32_t first,
                                            const struct jc_cap_filter *filter, unsigned sphere)
{
    const struct jc_point low = run->bounds.low, centre = filter->centres[sphere];

    return at_most(square_of(offsets(run->x + first, low.x - centre.x),
                             offsets(run->y + first, low.y - centre.y),
                             offsets(run->z + first, low.z - centre.z)),
                   filter->radii_sq[sphere]);
}

typedef uint16_t sixteen __attribute__((vector_size(sizeof(__m256i)), aligned(2), may_alias));

/* Wrapping around turns "between low and high" into one comparison. */
AVX2 static inline __m256i between(const uint16_t *column, int32_t low, int32_t high)
{
    return (__m256i)(*(const sixteen *)column - (uint16_t)low <= (uint16_t)(high - low));
}

/* The box is measured from the run's corner. */
AVX2 static inline uint64_t sixteen_in_box(const struct jc_run *run, uint32_t first,
                                           struct jc_box box)
{
    const __m256i inside = between(run->x + first, box.low.x, box.high.x) &
                           between(run->y + first, box.low.y, box.high.y) &
                           between(run->z + first, box.low.z, box.high.z);

    return (uint64_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(inside), _mm256_extracti128_si256(inside, 1)));
}

static struct jc_point from_corner(const struct jc_run *run, struct jc_point at)
{
    const struct jc_point low = run->bounds.low;

    return (struct jc_point){at.x - low.x, at.y - low.y, at.z - low.z};
}

/* The box is much less work than the spheres, and leaves few eights for them. */
AVX2 static uint32_t filter_run_avx2(const struct jc_run *run, const struct jc_cap_filter *filter,
                                     uint8_t kept[JC_RUN_MAX])
{
    const struct jc_box part = jc_box_overlap(filter->box, run->bounds);
    const struct jc_box box = {from_corner(run, part.low), from_corner(run, part.high)};
    uint32_t count = 0;

    for (uint32_t base = 0; base < run->count; base += 64) {
        const uint32_t span = JC_MIN(64, run->count - base);
        uint64_t boxed = 0, inside = 0;

        for (uint32_t i = 0; i < span; i += 16)
            boxed |= sixteen_in_box(run, base + i, box) << i;
        boxed &= UINT64_MAX >> (64 - span) & ~run->hidden[base / 64];
        for (uint64_t left = boxed; left != 0;) {
            const uint32_t i = (uint32_t)__builtin_ctzll(left);

            inside |= (uint64_t)(eight_in_sphere(run, base + i, filter, 0) &
                                 eight_in_sphere(run, base + i, filter, 1))
                      << i;
            left &= ~(UINT64_C(0xff) << i);
        }
        for (inside &= boxed; inside != 0; inside &= inside - 1)
            kept[count++] = (uint8_t)(base + (uint32_t)__builtin_ctzll(inside));
    }
    return count;
}

AVX2 static inline __m256 gaps(const float *column, float centre, float half_edge)
{
    const __m256 apart = _mm256_andnot_ps(_mm256_set1_ps(-0.0f), _mm256_loadu_ps(column) - centre);

    return _mm256_max_ps(apart - half_edge, _mm256_setzero_ps());
}

AVX2 static inline unsigned eight_worth(const struct jc_octet *octet,
                                        const struct jc_octet_filter *filter)
{
    const __m256 distance =
        _mm256_sqrt_ps(square_of(gaps(octet->x, filter->centre.x, filter->half_edge),
                                 gaps(octet->y, filter->centre.y, filter->half_edge),
                                 gaps(octet->z, filter->centre.z, filter->half_edge)));
    const __m256 value = _mm256_loadu_ps(octet->value);
    const __m256 strides = _mm256_ceil_ps((distance - filter->reach) * filter->per_stride);
    const __m256 far_score =
        value + _mm256_max_ps(strides, _mm256_set1_ps(1)) * filter->stride_cost;
    const unsigned near =
        at_most(value, filter->limit) | (octet->may_have_fuel & at_most(value, filter->fuel_limit));

    return (at_most(distance, filter->reach) & near) |
           (at_most(distance, filter->farthest) & at_most(far_score, filter->far_limit));
}

AVX2 static uint32_t filter_octets_avx2(const struct jc_octet *octets, uint32_t count,
                                        const struct jc_octet_filter *shared, uint32_t *kept)
{
    const struct jc_octet_filter filter = *shared; /* No store to `kept` can change a copy. */
    const float highest = jc_octet_filter_highest(&filter);
    uint32_t found = 0;

    for (uint32_t i = 0; i < count && octets[i].value[0] <= highest; i++)
        for (unsigned left = eight_worth(&octets[i], &filter); left != 0; left &= left - 1)
            kept[found++] = 8 * i + (uint32_t)__builtin_ctz(left);
    return found;
}

#endif

const struct jc_kernels *jc_kernels_for(bool portable)
{
    static const struct jc_kernels PORTABLE = {filter_run, filter_octets};

#ifdef __x86_64__
    static const struct jc_kernels WITH_AVX2 = {filter_run_avx2, filter_octets_avx2};

    if (!portable && __builtin_cpu_supports("avx2"))
        return &WITH_AVX2;
#endif
    (void)portable;
    return &PORTABLE;
}
