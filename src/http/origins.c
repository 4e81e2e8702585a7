#include "http/origins.h"

#include <stdio.h>

#include "base/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static void drop_ending(char *text, const char *ending)
{
    const size_t length = strlen(text), dropped = strlen(ending);

    if (length > dropped && strcmp(text + length - dropped, ending) == 0)
        text[length - dropped] = '\0';
}

/* A browser leaves out the path and the usual port. */
static void spell_as_browsers_do(char *text)
{
    for (char *c = text; *c != '\0'; c++)
        *c = jc_text_lower(*c);
    drop_ending(text, "/");
    drop_ending(text, strncmp(text, "https:", strlen("https:")) == 0 ? ":443" : ":80");
}

static bool is_origin(const char *text)
{
    const char *slashes = text + strspn(text, LETTERS "-");

    if (slashes == text || strncmp(slashes, "://", strlen("://")) != 0)
        return false;

    const char *host = slashes + strlen("://");
    return host[0] != '\0' && host[strspn(host, LETTERS "0123456789-_.:[]")] == '\0';
}

enum jc_status jc_origins_add(struct jc_origins *origins, const char *text, struct jc_error *err)
{
    struct jc_web_origin origin;
    const bool fits =
        snprintf(origin.text, sizeof origin.text, "%s", text) < (int)sizeof origin.text;

    spell_as_browsers_do(origin.text);
    if (!fits || (strcmp(origin.text, "*") != 0 && !is_origin(origin.text)))
        return jc_fail(err, JC_E_REQUEST,
                       "--allow-origin: give a site with no path, such as https://tool.example, or "
                       "* for any, not \"%.100s\"",
                       text);
    if (origins->count == JC_ORIGINS_MAX)
        return jc_fail(err, JC_E_REQUEST, "--allow-origin: give at most %d", JC_ORIGINS_MAX);
    origins->items[origins->count++] = origin;
    return JC_OK;
}

struct jc_web_origin jc_origins_match(const struct jc_origins *origins, const char *origin)
{
    for (size_t i = 0; i < origins->count; i++)
        if (strcmp(origins->items[i].text, origin) == 0 || strcmp(origins->items[i].text, "*") == 0)
            return origins->items[i];
    return (struct jc_web_origin){""};
}
