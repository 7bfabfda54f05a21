// What the C programs share.
#include <fogline.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s:%d: %s; last error: %s\n", __FILE__, __LINE__, #condition, fogline_last_error()), exit(1)))

// A whole file, with a zero after it.
static inline FoglineFile read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    uint8_t *bytes = calloc(length + 1, 1);
    rewind(file);
    CHECK(fread(bytes, 1, length, file) == length);
    fclose(file);
    return (FoglineFile){path, bytes, length};
}
