#include "common/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char* put_digits(char* text, uint64_t value, int count) {
    for (int i = count - 1; i >= 0; i--, value /= 10) {
        text[i] = (char)('0' + value % 10);
    }
    return text + count;
}

char* format_whole(char* text, uint64_t value) {
    int count = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) {
        count++;
    }
    return put_digits(text, value, count);
}

char* format_fixed(char* text, double value, int decimals) {
    static const uint64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000};
    const uint64_t unit = powers[decimals];
    const double scaled = fabs(value) * (double)unit;
    if (!(scaled < 1e18)) {
        return text + snprintf(text, MAX_NUMBER_BYTES, "%.17g", value);
    }
    const uint64_t units = (uint64_t)llrint(scaled);
    if (value < 0 && units != 0) {
        *text++ = '-';
    }
    text = format_whole(text, units / unit);
    *text++ = '.';
    return put_digits(text, units % unit, decimals);
}

ClockText format_hour(double hour) {
    // The margin keeps a float's 6:20 from showing as 6:19.
    const unsigned minutes = (unsigned)(hour * 60 + 1e-3) % (24 * 60);
    ClockText clock;
    (void)snprintf(clock.text, sizeof clock.text, "%02u:%02u", minutes / 60, minutes % 60);
    return clock;
}

void write_text(Output* out, const char* text) {
    output_bytes(out, text, strlen(text));
}

void write_fixed(Output* out, double value, int decimals) {
    char text[MAX_NUMBER_BYTES];
    output_bytes(out, text, (size_t)(format_fixed(text, value, decimals) - text));
}

size_t control_length(const char* text) {
    const unsigned char* bytes = (const unsigned char*)text;
    return bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] < 0xA0
               ? 2
               : bytes[0] != 0 && (bytes[0] < ' ' || bytes[0] == 0x7F);
}

// Writes a text up to its next quote or control character, and returns the rest. It takes at least one character.
static const char* write_harmless(Output* out, const char* text) {
    const size_t control = control_length(text);
    size_t length = 1;
    while (control == 0 && text[length] != '\0' && text[length] != '"' && control_length(text + length) == 0) {
        length++;
    }
    output_bytes(out, control != 0 ? " " : text, length);
    return text + (control != 0 ? control : length);
}

void write_name(Output* out, const char* text) {
    while (*text != '\0') {
        text = write_harmless(out, text);
    }
}

void print_name(FILE* stream, const char* text) {
    for (size_t control = 0; *text != '\0'; text += control != 0 ? control : 1) {
        control = control_length(text);
        (void)fputc(control != 0 ? ' ' : *text, stream);
    }
}

void write_json_text(Output* out, const char* text) {
    if (text == NULL) {
        write_text(out, "null");
        return;
    }
    write_text(out, "\"");
    for (; *text != '\0'; text++) {
        char escape[MAX_NUMBER_BYTES] = {'\\', *text};
        if (control_length(text) != 0) {
            text += control_length(text) - 1;
            (void)snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
            write_text(out, escape);
        } else {
            write_text(out, *text == '"' || *text == '\\' ? escape : escape + 1);
        }
    }
    write_text(out, "\"");
}

// Some spreadsheets skip spaces before they look for a formula.
static bool starts_formula(const char* text) {
    while (*text == ' ' || (control_length(text) != 0 && strchr("\t\r\n", *text) == NULL)) {
        text += *text == ' ' ? 1 : control_length(text);
    }
    return *text != '\0' && strchr("=+-@\t\r\n", *text) != NULL;
}

void write_csv_text(Output* out, const char* text, const char* suffix) {
    // Semicolons and tabs too, at which a spreadsheet in another locale would start a new cell.
    const bool quoted = strpbrk(text, ",\"\r\n;\t") != NULL;
    if (quoted) {
        write_text(out, "\"");
    }
    if (starts_formula(text)) {
        write_text(out, "'");
    }
    while (*text != '\0') {
        if (strchr("\"\t\r\n", *text) != NULL) {
            output_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
            text++;
        } else {
            text = write_harmless(out, text);
        }
    }
    write_text(out, suffix);
    if (quoted) {
        write_text(out, "\"");
    }
}
