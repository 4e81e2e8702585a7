/* A name spells the sector's number, x + 128 y + 16384 z, with syllables for digits. The number
 * picks a syllable, and how often that one has been picked before picks the next. */
#include "galaxy/sector_name.h"

#include "base/text.h"
#include "galaxy/syllables.h"

enum {
    INFIXES_MAX = 2,
    WORD_BITS = 11,   /* Each of two words spells every other bit of the number. */
    READINGS_MAX = 8, /* Of one word. Syllables overlap, but hardly ever in more than two ways. */
};

struct readings {
    uint32_t numbers[READINGS_MAX];
    size_t count;
};

/* The game asks Bob Jenkins's integer hash. */
static bool has_two_words(uint32_t number)
{
    static const unsigned SHIFTS[][2] = {{12, 22}, {4, 9}, {10, 2}, {7, 12}};

    for (size_t i = 0; i < JC_COUNT(SHIFTS); i++) {
        number += number << SHIFTS[i][0];
        number ^= number >> SHIFTS[i][1];
    }
    return (number & 1) != 0;
}

static uint32_t even_bits(uint32_t number)
{
    uint32_t bits = 0;

    for (unsigned i = 0; i < WORD_BITS; i++)
        bits |= (number >> 2 * i & 1) << i;
    return bits;
}

static uint32_t interleave(uint32_t even, uint32_t odd)
{
    uint32_t number = 0;

    for (unsigned i = 0; i < WORD_BITS; i++)
        number |= (even >> i & 1) << 2 * i | (odd >> i & 1) << (2 * i + 1);
    return number;
}

/* Vowels and consonants take turns, except that in a name of two words the late prefixes that are
 * vowels take vowels too. */
static bool wants_consonant(const struct jc_syllable *syllable, bool in_two_words)
{
    enum { FIRST_LATE_PREFIX = 65 }; /* "A". */

    return strchr("aeiou", jc_text_lower(syllable->text[0])) != NULL &&
           !(in_two_words && syllable >= JC_PREFIXES.items + FIRST_LATE_PREFIX);
}

/* Replaces *number by how many lower numbers pick the same syllable. */
static const struct jc_syllable *pick(const struct jc_syllables *list, uint32_t *number)
{
    const struct jc_syllable *syllable = list->items;
    uint32_t place = *number % list->lap;

    while (place >= syllable->run)
        place -= syllable++->run;
    *number = *number / list->lap * syllable->run + place;
    return syllable;
}

/* Returns the end of the word, which is empty if the number is too great for one. */
static char *spell_word(char *word, uint32_t number, bool in_two_words)
{
    char *out = word;
    const struct jc_syllable *syllable = pick(&JC_PREFIXES, &number);

    for (unsigned infixes = 0;; infixes++) {
        const bool consonant = wants_consonant(syllable, in_two_words);

        out = stpcpy(out, syllable->text);
        if ((in_two_words || infixes > 0) && number < JC_ENDINGS[consonant].count)
            return stpcpy(out, JC_ENDINGS[consonant].items[number].text);
        if (infixes == INFIXES_MAX)
            return stpcpy(word, "");
        syllable = pick(&JC_INFIXES[consonant], &number);
    }
}

size_t jc_sector_spell(struct jc_boxel sector, char name[JC_SECTOR_NAME_BUFFER])
{
    const uint32_t number = (uint32_t)(sector.x | sector.y << 7 | sector.z << 14);
    char *end;

    if (has_two_words(number)) {
        end = spell_word(name, even_bits(number), true);
        *end++ = ' ';
        end = spell_word(end, even_bits(number >> 1), true);
    } else {
        end = spell_word(name, number, false);
    }
    return (size_t)(end - name);
}

/* Where the text goes on after the syllable, or NULL if it does not start so. */
static const char *past(const struct jc_syllable *syllable, const char *at, const char *end)
{
    for (const char *letter = syllable->text; *letter != '\0'; letter++)
        if (at == end || jc_text_lower(*at++) != jc_text_lower(*letter))
            return NULL;
    return at;
}

/* Adds each number that the text could spell as a syllable of the list and `more` after it. */
static void read_syllables(const struct jc_syllables *list, unsigned more, const char *at,
                           const char *end, struct readings *readings)
{
    const bool in_two_words = list == &JC_PREFIXES && more == 1;
    const struct jc_syllable *syllable = list->items;

    for (uint32_t start = 0; start < list->lap; start += syllable++->run) {
        const char *rest = past(syllable, at, end);
        const size_t first = readings->count;

        if (rest != NULL && more > 0) {
            const struct jc_syllables *next = more > 1 ? JC_INFIXES : JC_ENDINGS;

            read_syllables(&next[wants_consonant(syllable, in_two_words)], more - 1, rest, end,
                           readings);
        } else if (rest == end && readings->count < READINGS_MAX) {
            readings->numbers[readings->count++] = 0;
        }
        for (size_t i = first; i < readings->count; i++) { /* The reverse of pick(). */
            const uint32_t number = readings->numbers[i];

            readings->numbers[i] =
                number / syllable->run * list->lap + start + number % syllable->run;
        }
    }
}

/* Most strings of syllables are no sector's name, so a reading counts only if it spells the text.
 */
static bool spells(uint32_t number, const char *text, size_t length, struct jc_boxel *sector)
{
    char name[JC_SECTOR_NAME_BUFFER];

    *sector = (struct jc_boxel){number & 127, number >> 7 & 127, (int32_t)(number >> 14),
                                JC_SECTOR_MASS_CODE};
    return jc_boxel_has_address(*sector, 0) &&
           jc_text_compare_folded(name, jc_sector_spell(*sector, name), text, length) == 0;
}

bool jc_sector_parse(const char *text, size_t length, struct jc_boxel *sector)
{
    const char *end = text + length, *space = memchr(text, ' ', length);
    struct readings first = {.count = 0}, second = {.count = 0};

    if (space == NULL) {
        for (unsigned infixes = 1; infixes <= INFIXES_MAX; infixes++)
            read_syllables(&JC_PREFIXES, infixes + 1, text, end, &first);
        for (size_t i = 0; i < first.count; i++)
            if (spells(first.numbers[i], text, length, sector))
                return true;
        return false;
    }
    read_syllables(&JC_PREFIXES, 1, text, space, &first);
    read_syllables(&JC_PREFIXES, 1, space + 1, end, &second);
    for (size_t i = 0; i < first.count; i++)
        for (size_t j = 0; j < second.count; j++)
            if (spells(interleave(first.numbers[i], second.numbers[j]), text, length, sector))
                return true;
    return false;
}
