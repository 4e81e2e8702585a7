/* Files that are built into the binary. The Makefile says which objects need which. */
#ifndef JC_HTTP_EMBED_H
#define JC_HTTP_EMBED_H

/* Has the assembler read a file into a string of that name. */
/* clang-format off */
#define JC_EMBED(name, path)            \
    __asm__(".pushsection .rodata\n"    \
            ".globl " #name "\n"        \
            ".hidden " #name "\n"       \
            #name ":\n"                 \
            ".incbin \"" path "\"\n"    \
            ".byte 0\n"                 \
            ".popsection");             \
    extern const char name[]; /* NOLINT(bugprone-macro-parentheses) */
/* clang-format on */

#endif
