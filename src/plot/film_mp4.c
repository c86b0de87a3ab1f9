#include "plot/film_mp4.h"

#include "base/file.h"
#include "plot/child.h"
#include "plot/interrupt.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 48 }; // more than the words of FFMPEG_COMMAND

// What every player takes: H.264 with color at half resolution, which needs even sides. A quality
// of 16 keeps faint stars. The tags say that the colors are sRGB's, so that no player guesses.
#define FFMPEG_COMMAND                                                                             \
    "ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size %zux%zu "       \
    "-framerate %.9g -i pipe:0 -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "    \
    "-pix_fmt yuv420p -c:v libx264 -crf 16 -colorspace bt709 -color_primaries bt709 "              \
    "-color_trc iec61966-2-1 -movflags +faststart -f mp4"

typedef struct {
    const PlotPicture *picture;
    OutputFile file;
    Arena arena;
    FILE *log;
    size_t width, height;
    pid_t child; // 0 until it has started
    int input;   // a socket, since writing to a pipe that ffmpeg has closed would end this program
    bool hung_up;
} Encoder;

// No shell sees the path, and "file:" keeps ffmpeg from reading it as an option or an address.
static bool start_encoder(Encoder *encoder, const RgbImage *first, Error *error) {
    const OutputFile *file = &encoder->file;
    encoder->width = first->width;
    encoder->height = first->height;
    char *words = arena_format(&encoder->arena, error, FFMPEG_COMMAND, first->width, first->height,
                               encoder->picture->frame_rate);
    char *target = arena_format(&encoder->arena, error, "file:%s",
                                file->temporary ? file->temporary : file->path);
    if (!words || !target) {
        return false;
    }
    char *arguments[MAX_ARGUMENTS] = {0};
    size_t count = 0;
    while (words) {
        arguments[count++] = strsep(&words, " ");
    }
    arguments[count] = target;
    int ends[2];
    encoder->log = tmpfile();
    if (!encoder->log || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return FAIL_SYSTEM(error, "cannot start ffmpeg: %s", strerror(errno));
    }
    encoder->input = ends[0];
    int failure = child_start(arguments, NULL, ends[1], fileno(encoder->log), &encoder->child);
    encoder->child = failure ? 0 : encoder->child;
    close(ends[1]);
    if (failure == ENOENT) {
        return FAIL_SYSTEM(error,
                           "an MP4 needs ffmpeg, which is not on the PATH; install it (on "
                           "Debian or Ubuntu: sudo apt install ffmpeg), or use --format gif");
    }
    return !failure || FAIL_SYSTEM(error, "cannot start ffmpeg: %s", strerror(failure));
}

static bool send_frame(Encoder *encoder, const RgbImage *image, Error *error) {
    if (image->width != encoder->width || image->height != encoder->height) {
        return FAIL_INPUT(error, "%s: its frames differ in size; use --format png",
                          encoder->file.path);
    }
    size_t size = 3 * image->width * image->height;
    for (size_t sent = 0; sent < size && !encoder->hung_up;) {
        ssize_t count = send(encoder->input, image->pixels + sent, size - sent, MSG_NOSIGNAL);
        encoder->hung_up = count < 0 && errno != EINTR;
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// Waits for ffmpeg to finish the film. Unless `ok`, it is stopped first.
static bool finish_encoder(Encoder *encoder, bool ok, Error *error) {
    if (encoder->child && !ok) {
        kill(encoder->child, SIGKILL);
    }
    if (encoder->input >= 0) {
        close(encoder->input);
    }
    int status = encoder->child ? child_wait(encoder->child) : 0;
    char said[CHILD_QUOTED_BYTES + 1] = "";
    if (encoder->log) {
        ssize_t length = pread(fileno(encoder->log), said, CHILD_QUOTED_BYTES, 0);
        said[length > 0 ? length - 1 : 0] = '\0';
        fclose(encoder->log);
    }
    // ffmpeg prints only errors here, and exits with 0 after some of them, so any output is a
    // failure.
    return ok && ((status == 0 && !encoder->hung_up && !said[0]) ||
                  FAIL_SYSTEM(error, "%s: ffmpeg failed. It said:\n%s", encoder->file.path, said));
}

bool film_write_mp4(const PlotPicture *picture, FrameSource *source, void *context, Error *error) {
    Encoder encoder = {.picture = picture, .input = -1};
    PathText path = picture_path(picture, 0);
    bool opened = output_file_open(&encoder.file, path.text, &encoder.arena, error);
    bool ok = opened;
    for (size_t frame = 0; ok && !encoder.hung_up && frame < picture->frame_count; frame++) {
        Arena arena = {0};
        RgbImage image = {0};
        ok = interrupt_check(error) && source(context, frame, &arena, &image, error) &&
             (frame > 0 || start_encoder(&encoder, &image, error)) &&
             send_frame(&encoder, &image, error);
        arena_free(&arena);
    }
    ok = opened && output_file_close(&encoder.file, finish_encoder(&encoder, ok, error), error);
    arena_free(&encoder.arena);
    return ok;
}
