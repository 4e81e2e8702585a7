#include "galaxy/name.h"

#include "base/text.h"

enum { LETTERS_LENGTH = sizeof " RS-T d" - 1, MOST_DIGITS = 10 };

/* Reads the number that ends at *end, and moves *end to its start. The game pads none. */
static inline bool take_number(const char *text, size_t *end, uint64_t *value)
{
    const size_t last = *end;
    size_t first = last;
    uint64_t sum = 0;

    for (uint64_t scale = 1; first > 0 && jc_is_digit(text[first - 1]); scale *= 10)
        sum += (uint64_t)(text[--first] - '0') * scale;
    *end = first;
    *value = sum;
    return first < last && last - first <= MOST_DIGITS && (text[first] != '0' || last - first == 1);
}

static unsigned letter(char c)
{
    return (unsigned)(jc_text_lower(c) - 'a');
}

bool jc_suffix_parse(const char *text, size_t length, struct jc_suffix *suffix)
{
    uint64_t laps = 0;

    if (!take_number(text, &length, &suffix->serial))
        return false;
    if (length > 0 && text[length - 1] == '-') {
        length--;
        if (!take_number(text, &length, &laps) || laps == 0)
            return false;
    }
    if (length <= LETTERS_LENGTH)
        return false;

    const char *tail = text + length - LETTERS_LENGTH;
    const unsigned first = letter(tail[1]), second = letter(tail[2]), third = letter(tail[4]);
    if (tail[0] != ' ' || tail[3] != '-' || tail[5] != ' ' || first >= 26 || second >= 26 ||
        third >= 26)
        return false;

    const uint64_t number = ((laps * 26 + third) * 26 + second) * 26 + first;
    suffix->stem_length = length - LETTERS_LENGTH;
    suffix->boxel_number = (uint32_t)number;
    suffix->mass_code = letter(tail[6]);
    return number < JC_BOXEL_NUMBERS && suffix->mass_code < JC_MASS_CODES;
}

static bool has_the_games_case(const char *tail)
{
    return tail[1] <= 'Z' && tail[2] <= 'Z' && tail[4] <= 'Z' && tail[6] >= 'a';
}

void jc_name_set(struct jc_name *name, const char *text, size_t length, uint64_t id64)
{
    struct jc_suffix suffix;

    memset(name, 0, JC_NAME_HEAD);
    if (!jc_id64_is_stand_in(id64) && jc_suffix_parse(text, length, &suffix) &&
        has_the_games_case(text + suffix.stem_length) &&
        suffix.mass_code == jc_id64_mass_code(id64) && suffix.serial == jc_id64_serial(id64)) {
        const struct jc_boxel boxel = jc_id64_boxel(id64);
        const int32_t number = (int32_t)suffix.boxel_number;

        length = suffix.stem_length;
        name->form = JC_NAME_SECTOR;
        if (jc_name_boxel_number(name, id64) != suffix.boxel_number) {
            name->form = JC_NAME_REGION;
            name->origin[0] = (int16_t)(boxel.x - number % 128);
            name->origin[1] = (int16_t)(boxel.y - number / 128 % 128);
            name->origin[2] = (int16_t)(boxel.z - number / (128 * 128));
        }
    }
    name->length = (uint8_t)length;
    memcpy(name->text, text, length);
}

size_t jc_name_spell(const struct jc_name *name, uint64_t id64, char text[JC_NAME_BUFFER])
{
    char *out = mempcpy(text, name->text, name->length);

    if (name->form != JC_NAME_WHOLE) {
        const uint32_t number = jc_name_boxel_number(name, id64);

        *out++ = ' ';
        *out++ = (char)('A' + number % 26);
        *out++ = (char)('A' + number / 26 % 26);
        *out++ = '-';
        *out++ = (char)('A' + number / (26 * 26) % 26);
        *out++ = ' ';
        *out++ = (char)('a' + jc_id64_mass_code(id64));
        if (number >= JC_LETTER_TRIPLES) {
            out = jc_text_put_u64(out, number / JC_LETTER_TRIPLES);
            *out++ = '-';
        }
        out = jc_text_put_u64(out, jc_id64_serial(id64));
    }
    *out = '\0';
    return (size_t)(out - text);
}

size_t jc_name_unpack(const uint8_t *bytes, size_t size, struct jc_name *name)
{
    if (size < JC_NAME_HEAD)
        return 0;
    memcpy(name, bytes, JC_NAME_HEAD);
    if (name->form > JC_NAME_REGION || jc_name_size(name) > size)
        return 0;
    memmove(name->text, bytes + JC_NAME_HEAD, name->length); /* See jc_name_copy(). */
    return jc_name_size(name);
}

bool jc_stem_is_hand_made(const char *stem, size_t length)
{
    static const char *const WORDS[] = {"Sector", "Region",  "ICZ",     "Bleia",   "Praei",
                                        "Dryman", "Bovomit", "Froadik", "Hyponia", "Sidgoir"};

    for (size_t i = 0; i < JC_COUNT(WORDS); i++) {
        const size_t size = strlen(WORDS[i]);

        for (size_t at = 0; at + size <= length; at++)
            if (jc_text_compare_folded(stem + at, size, WORDS[i], size) == 0)
                return true;
    }
    return false;
}

bool jc_suffix_fits(const struct jc_suffix *suffix, const char *text, uint64_t id64)
{
    static const struct jc_name IN_SECTOR = {.form = JC_NAME_SECTOR};

    return suffix->mass_code == jc_id64_mass_code(id64) && suffix->serial == jc_id64_serial(id64) &&
           (suffix->boxel_number == jc_name_boxel_number(&IN_SECTOR, id64) ||
            jc_stem_is_hand_made(text, suffix->stem_length));
}

bool jc_name_address(const char *text, size_t length, struct jc_point at, uint64_t *id64)
{
    struct jc_suffix suffix;

    if (!jc_box_holds(JC_GALAXY, at) || !jc_suffix_parse(text, length, &suffix))
        return false;
    const struct jc_boxel boxel = jc_boxel_at(at, suffix.mass_code);
    *id64 = jc_id64_make(boxel, suffix.serial);
    return jc_boxel_has_address(boxel, suffix.serial) && jc_suffix_fits(&suffix, text, *id64);
}
