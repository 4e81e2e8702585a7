/* Numbers as spreadsheets and web pages show them. */
#ifndef JC_DUMP_CSV_NUMBER_H
#define JC_DUMP_CSV_NUMBER_H

/* The value under that decimal mark, '.' or ',', or NaN. Thousands may be set off by the other
 * mark, a space or an apostrophe, and the minus may be a typographer's. */
double jc_csv_number(const char *cell, char decimal_mark);

static inline char jc_other_mark(char decimal_mark)
{
    return decimal_mark == '.' ? ',' : '.';
}

#endif
