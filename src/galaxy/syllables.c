/* The community worked these out for EDTS. They are as kept by the Elite Dangerous Almanac
 * (DarkSession/Elite-Dangerous-Almanac, MIT). */
#include "galaxy/syllables.h"

#include "base/macros.h"

/* clang-format off */
static const struct jc_syllable PREFIXES[] = {
    {"Th", 35}, {"Eo", 35}, {"Oo", 35}, {"Eu", 31}, {"Tr", 35}, {"Sly", 4}, {"Dry", 35}, {"Ou", 35},
    {"Tz", 1}, {"Phl", 13}, {"Ae", 12}, {"Sch", 35}, {"Hyp", 25}, {"Syst", 35}, {"Ai", 35},
    {"Kyl", 30}, {"Phr", 10}, {"Eae", 4}, {"Ph", 35}, {"Fl", 35}, {"Ao", 5}, {"Scr", 24},
    {"Shr", 11}, {"Fly", 20}, {"Pl", 35}, {"Fr", 35}, {"Au", 35}, {"Pry", 3}, {"Pr", 35},
    {"Hyph", 14}, {"Py", 12}, {"Chr", 35}, {"Phyl", 8}, {"Tyr", 25}, {"Bl", 35}, {"Cry", 5},
    {"Gl", 35}, {"Br", 35}, {"Gr", 35}, {"By", 35}, {"Aae", 5}, {"Myc", 2}, {"Gyr", 10}, {"Ly", 35},
    {"Myl", 12}, {"Lych", 3}, {"Myn", 10}, {"Ch", 35}, {"Myr", 4}, {"Cl", 35}, {"Rh", 15},
    {"Wh", 35}, {"Pyr", 35}, {"Cr", 35}, {"Syn", 35}, {"Str", 35}, {"Syr", 35}, {"Cy", 35},
    {"Wr", 31}, {"Hy", 35}, {"My", 35}, {"Sty", 4}, {"Sc", 35}, {"Sph", 35}, {"Spl", 16}, {"A", 35},
    {"Sh", 35}, {"B", 35}, {"C", 35}, {"D", 35}, {"Sk", 27}, {"Io", 35}, {"Dr", 35}, {"E", 35},
    {"Sl", 35}, {"F", 35}, {"Sm", 35}, {"G", 35}, {"H", 35}, {"I", 35}, {"Sp", 35}, {"J", 35},
    {"Sq", 7}, {"K", 35}, {"L", 35}, {"Pyth", 1}, {"M", 35}, {"St", 35}, {"N", 35}, {"O", 35},
    {"Ny", 35}, {"Lyr", 10}, {"P", 35}, {"Sw", 24}, {"Thr", 32}, {"Lys", 10}, {"Q", 35}, {"R", 35},
    {"S", 35}, {"T", 35}, {"Ea", 35}, {"U", 35}, {"V", 35}, {"W", 35}, {"Schr", 3}, {"X", 35},
    {"Ee", 35}, {"Y", 35}, {"Z", 34}, {"Ei", 35}, {"Oe", 35},
};

static const struct jc_syllable VOWEL_INFIXES[] = {
    {"o", 151}, {"ai", 151}, {"a", 151}, {"oi", 88}, {"ea", 151}, {"ie", 151}, {"u", 151},
    {"e", 151}, {"ee", 151}, {"oo", 151}, {"ue", 147}, {"i", 151}, {"oa", 57}, {"au", 119},
    {"ae", 12}, {"oe", 39},
};

static const struct jc_syllable CONSONANT_INFIXES[] = {
    {"ll", 35}, {"ss", 35}, {"b", 35}, {"c", 35}, {"d", 35}, {"f", 35}, {"dg", 31}, {"g", 35},
    {"ng", 35}, {"h", 35}, {"j", 35}, {"k", 35}, {"l", 35}, {"m", 35}, {"n", 35}, {"mb", 35},
    {"p", 35}, {"q", 35}, {"gn", 35}, {"th", 35}, {"r", 35}, {"s", 35}, {"t", 35}, {"ch", 35},
    {"tch", 20}, {"v", 35}, {"w", 35}, {"wh", 35}, {"ck", 35}, {"x", 35}, {"y", 35}, {"z", 35},
    {"ph", 35}, {"sh", 35}, {"ct", 35}, {"wr", 31},
};

static const struct jc_syllable VOWEL_ENDINGS[] = {
    {"oe", 1}, {"io", 1}, {"oea", 1}, {"oi", 1}, {"aa", 1}, {"ua", 1}, {"eia", 1}, {"ae", 1},
    {"ooe", 1}, {"oo", 1}, {"a", 1}, {"ue", 1}, {"ai", 1}, {"e", 1}, {"iae", 1}, {"oae", 1},
    {"ou", 1}, {"uae", 1}, {"i", 1}, {"ao", 1}, {"au", 1}, {"o", 1}, {"eae", 1}, {"u", 1},
    {"aea", 1}, {"ia", 1}, {"ie", 1}, {"eou", 1}, {"aei", 1}, {"ea", 1}, {"uia", 1}, {"oa", 1},
    {"aae", 1}, {"eau", 1}, {"ee", 1},
};

static const struct jc_syllable CONSONANT_ENDINGS[] = {
    {"b", 1}, {"scs", 1}, {"wsy", 1}, {"c", 1}, {"d", 1}, {"vsky", 1}, {"f", 1}, {"sms", 1},
    {"dst", 1}, {"g", 1}, {"rb", 1}, {"h", 1}, {"nts", 1}, {"ch", 1}, {"rd", 1}, {"rld", 1},
    {"k", 1}, {"lls", 1}, {"ck", 1}, {"rgh", 1}, {"l", 1}, {"rg", 1}, {"m", 1}, {"n", 1}, {"hm", 1},
    {"p", 1}, {"hn", 1}, {"rk", 1}, {"q", 1}, {"rl", 1}, {"r", 1}, {"rm", 1}, {"s", 1}, {"cs", 1},
    {"wyg", 1}, {"rn", 1}, {"ct", 1}, {"t", 1}, {"hs", 1}, {"rbs", 1}, {"rp", 1}, {"tts", 1},
    {"v", 1}, {"wn", 1}, {"ms", 1}, {"w", 1}, {"rr", 1}, {"mt", 1}, {"x", 1}, {"rs", 1}, {"cy", 1},
    {"y", 1}, {"rt", 1}, {"z", 1}, {"ws", 1}, {"lch", 1}, {"my", 1}, {"ry", 1}, {"nks", 1},
    {"nd", 1}, {"sc", 1}, {"ng", 1}, {"sh", 1}, {"nk", 1}, {"sk", 1}, {"nn", 1}, {"ds", 1},
    {"sm", 1}, {"sp", 1}, {"ns", 1}, {"nt", 1}, {"dy", 1}, {"ss", 1}, {"st", 1}, {"rrs", 1},
    {"xt", 1}, {"nz", 1}, {"sy", 1}, {"xy", 1}, {"rsch", 1}, {"rphs", 1}, {"sts", 1}, {"sys", 1},
    {"sty", 1}, {"th", 1}, {"tl", 1}, {"tls", 1}, {"rds", 1}, {"nch", 1}, {"rns", 1}, {"ts", 1},
    {"wls", 1}, {"rnt", 1}, {"tt", 1}, {"rdy", 1}, {"rst", 1}, {"pps", 1}, {"tz", 1}, {"tch", 1},
    {"sks", 1}, {"ppy", 1}, {"ff", 1}, {"sps", 1}, {"kh", 1}, {"sky", 1}, {"ph", 1}, {"lts", 1},
    {"wnst", 1}, {"rth", 1}, {"ths", 1}, {"fs", 1}, {"pp", 1}, {"ft", 1}, {"ks", 1}, {"pr", 1},
    {"ps", 1}, {"pt", 1}, {"fy", 1}, {"rts", 1}, {"ky", 1}, {"rshch", 1}, {"mly", 1}, {"py", 1},
    {"bb", 1}, {"nds", 1}, {"wry", 1}, {"zz", 1}, {"nns", 1}, {"ld", 1}, {"lf", 1}, {"gh", 1},
    {"lks", 1}, {"sly", 1}, {"lk", 1}, {"ll", 1}, {"rph", 1}, {"ln", 1}, {"bs", 1}, {"rsts", 1},
    {"gs", 1}, {"ls", 1}, {"vvy", 1}, {"lt", 1}, {"rks", 1}, {"qs", 1}, {"rps", 1}, {"gy", 1},
    {"wns", 1}, {"lz", 1}, {"nth", 1}, {"phs", 1},
};
/* clang-format on */

const struct jc_syllables JC_PREFIXES = {PREFIXES, JC_COUNT(PREFIXES), 3037};

const struct jc_syllables JC_INFIXES[2] = {
    {VOWEL_INFIXES, JC_COUNT(VOWEL_INFIXES), 1972},
    {CONSONANT_INFIXES, JC_COUNT(CONSONANT_INFIXES), 1237},
};

const struct jc_syllables JC_ENDINGS[2] = {
    {VOWEL_ENDINGS, JC_COUNT(VOWEL_ENDINGS), JC_COUNT(VOWEL_ENDINGS)},
    {CONSONANT_ENDINGS, JC_COUNT(CONSONANT_ENDINGS), JC_COUNT(CONSONANT_ENDINGS)},
};
