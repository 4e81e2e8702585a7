/* The bytes of a page of systems or of the highway.
 *
 * Position and mass code give an id64's boxel, so only its serial is stored. After the head:
 *
 *     x, y, z      16 bits each, from the corner
 *     traits       8 bits each
 *     addresses    bit-packed: mass code, serial
 *     details      bit-packed: days since first_day, flags, index of the name
 *     extras       struct jc_page_extra, for the systems that have companions or doubts
 *     names        each distinct stem or whole name, as jc_name_size() covers it */
#ifndef JC_INDEX_STAR_LAYOUT_H
#define JC_INDEX_STAR_LAYOUT_H

#include "galaxy/system.h"
#include "index/page.h"

struct jc_star_page {
    struct jc_page head;
    struct jc_point corner;
    uint16_t extent[3];
    uint16_t first_day;
    uint16_t any_flags; /* Every flag that some system has. */
    uint16_t extra_count;
    uint16_t name_count;
    uint8_t address_bits, day_bits, flag_bits, name_bits;
    uint16_t any_doubts;
};

/* The kinds of companion come first. The highway has no claims. The values are stored. */
enum { JC_EXTRA_DOUBTS = JC_COMPANIONS, JC_EXTRA_CLAIM /* Plus its doubt. */ };

struct __attribute__((packed)) jc_page_extra {
    uint8_t slot;
    uint8_t kind;
    uint32_t value;
};

_Static_assert(sizeof(struct jc_star_page) == 48 && sizeof(struct jc_page_extra) == 6,
               "the layout");

/* Where each part begins, in bytes from the page's start. */
struct jc_star_layout {
    size_t traits, addresses, details, extras, names;
};

static inline unsigned jc_star_page_detail_bits(const struct jc_star_page *page)
{
    return (unsigned)page->day_bits + page->flag_bits + page->name_bits;
}

static inline struct jc_star_layout jc_star_layout(const struct jc_star_page *page)
{
    const size_t count = page->head.count;
    struct jc_star_layout at;

    at.traits = sizeof *page + 3 * count * sizeof(uint16_t);
    at.addresses = at.traits + count;
    at.details = at.addresses + (count * page->address_bits + 7) / 8;
    at.extras = at.details + (count * jc_star_page_detail_bits(page) + 7) / 8;
    at.names = at.extras + page->extra_count * sizeof(struct jc_page_extra);
    return at;
}

#endif
