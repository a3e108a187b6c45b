/* Decodes and checks UTF-8 by the rules of RFC 3629, and quotes text for JSON and YAML. */
#include "base/unicode.h"

int next_letter(const char **text) {
    static const int LEAST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)*(*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc0 || lead >= 0xf8) return BROKEN;
    const int more = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    int code = lead & (0x3f >> more);
    for (int i = 0; i < more; i++) {
        if ((**text & 0xc0) != 0x80) return BROKEN;
        code = code << 6 | (*(*text)++ & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < LEAST[more] || code > 0x10ffff || is_surrogate ? BROKEN : code;
}

bool text_is_utf8(const char *text) {
    while (*text) {
        if (next_letter(&text) == BROKEN) return false;
    }
    return true;
}

/* YAML takes these for line breaks, or does not allow them. */
static bool needs_escape(int code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 ||
           code == 0xfeff || code == 0xfffe || code == 0xffff;
}

void put_quoted(FILE *file, const char *text) {
    fputc('"', file);
    while (*text) {
        const char *start = text;
        const int code = next_letter(&text);
        if (code == '"' || code == '\\') fputc('\\', file);
        if (needs_escape(code)) {
            fprintf(file, "\\u%04x", code == BROKEN ? 0xfffd : code);
        } else {
            fwrite(start, 1, (size_t)(text - start), file);
        }
    }
    fputc('"', file);
}
