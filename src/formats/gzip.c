#include "formats/gzip.h"

#include "base/input_file.h"
#include "formats/text.h"

#include <zlib.h>

// Adding 16 to the window's size makes zlib expect gzip's header.
enum { INFLATE_CHUNK = 1 << 16, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

bool gzip_is(const Buffer *contents) {
    return text_starts_with(buffer_text(contents), "\x1F\x8B");
}

// Inflates every member of a gzip file. With NULL for `plain` it only checks them and their size.
static bool inflate_members(const Buffer *packed, const char *name, Buffer *plain, Error *error) {
    z_stream stream = {.next_in = (Bytef *)packed->data, .avail_in = (uInt)packed->size};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK) {
        return FAIL_MEMORY(error);
    }
    size_t size = 0;
    int status = Z_OK;
    while (status == Z_OK && size <= INPUT_FILE_MAX_BYTES) {
        Bytef chunk[INFLATE_CHUNK];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        size += sizeof chunk - stream.avail_out;
        if (plain) {
            buffer_append(plain, chunk, sizeof chunk - stream.avail_out);
        }
        // Another member follows, unless the rest is padding of zeros.
        if (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in != 0) {
            status = inflateReset(&stream);
        }
    }
    inflateEnd(&stream);
    if (size > INPUT_FILE_MAX_BYTES) {
        return FAIL_INPUT(error, "%s: it unpacks past the limit of %d MB; simplify the mesh", name,
                          INPUT_FILE_MAX_BYTES / 1000000);
    }
    if (status != Z_STREAM_END) {
        return FAIL_INPUT(error, "%s: the gzip data is damaged or cut short", name);
    }
    return !plain || buffer_check(plain, error);
}

// The first pass refuses an oversized file before it takes any memory.
bool gzip_unpack(Buffer *contents, const char *name, Error *error) {
    Buffer plain = {0};
    bool good = inflate_members(contents, name, NULL, error) &&
                inflate_members(contents, name, &plain, error);
    buffer_free(contents);
    *contents = plain;
    return good;
}
