// One image of the sky in janskys, with the header that eht-imaging reads.
#include "base/shared_library.h"
#include "report/export.h"
#include "result/read/finished.h"
#include "result/read/setting.h"

#include <fitsio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// By their short names: create in memory, create the image, write a text key, a real key and
// pixels, close, and describe a status.
#define FITS_FUNCTIONS(F) F(ffimem) F(ffcrim) F(ffpkys) F(ffpkyd) F(ffpprd) F(ffclos) F(ffgerr)
SHARED_LIBRARY(Cfitsio, cfitsio_load, SONAME_cfitsio, FITS_FUNCTIONS)

enum {
    FITS_MAX_PIXELS = 1 << 27, // a gigabyte of doubles
    FITS_BLOCK_BYTES = 2880,   // a FITS file is made of such blocks
    FITS_MAX_TEXT = 68,        // characters in a header's value, where a quote counts twice
    FITS_ALL_DIGITS = -17      // a negative count is of significant digits
};

#define MICROARCSECONDS_PER_DEGREE 3600e6

typedef struct {
    const Result *result;
    const Dataset *dataset;
    Position position;
    size_t width, height;
    double *janskys; // top row first
    double pixel_size, frequency, right_ascension, declination, date;
    double beam; // NaN for a sharp image
} FitsImage;

static const Dataset *choose_dataset(const ExportRequest *request, const Result *result,
                                     Error *error) {
    bool only_blurred =
        !result_dataset(result, "intensity") && result_dataset(result, "blurred_intensity");
    const char *name = request->name_count > 0 ? request->names[0]
                       : only_blurred          ? "blurred_intensity"
                                               : "intensity";
    const Dataset *dataset = result_dataset(result, name);
    bool is_sky_image = dataset && dataset->rank >= 2 && dataset->content == HOLDS_REALS &&
                        strcmp(dataset->units, "Jy") == 0 &&
                        strcmp(dataset->axes[dataset->rank - 2]->name, "row") == 0 &&
                        strcmp(dataset->axes[dataset->rank - 1]->name, "column") == 0;
    if (request->name_count > 1 || !is_sky_image) {
        (void)FAIL_INPUT(error,
                         "%s: a FITS file holds one image in janskys; run black_hole with the "
                         "output intensity or blurred_intensity, and name only that",
                         result->path);
        return NULL;
    }
    return dataset;
}

// An output or a parameter, swept or not, at the image's point.
static bool read_number(const FitsImage *image, const char *name, Arena *arena, double *value,
                        Error *error) {
    Cell cell;
    if (!result_setting(image->result, name, &image->position, arena, &cell, error)) {
        return false;
    }
    *value = cell.real;
    return isfinite(*value) ||
           FAIL_INPUT(error, "%s: this point has no %s; 'gedanken show' says whether it failed",
                      image->result->path, name);
}

static bool read_header(FitsImage *image, Arena *arena, Error *error) {
    image->beam = NAN;
    return read_number(image, "pixel_size", arena, &image->pixel_size, error) &&
           read_number(image, "frequency", arena, &image->frequency, error) &&
           read_number(image, "source.right_ascension", arena, &image->right_ascension, error) &&
           read_number(image, "source.declination", arena, &image->declination, error) &&
           read_number(image, "telescope.date", arena, &image->date, error) &&
           (strcmp(image->dataset->name, "blurred_intensity") != 0 ||
            read_number(image, "telescope.beam", arena, &image->beam, error));
}

// The image may be smaller than others in its sweep, so the camera says how much of it to take.
static bool read_pixels(FitsImage *image, Arena *arena, Error *error) {
    const Dataset *dataset = image->dataset;
    size_t rows = dataset->rank - 2;
    double width = 0;
    double height = 0;
    if (!read_number(image, "camera.width", arena, &width, error) ||
        !read_number(image, "camera.height", arena, &height, error)) {
        return false;
    }
    if (width < 1 || height < 1 || width * height > FITS_MAX_PIXELS) {
        return FAIL_INPUT(error,
                          "%s: no run makes an image of %g by %g pixels; the file is damaged",
                          image->result->path, width, height);
    }
    Box box = {0};
    for (size_t d = 0; d < rows; d++) {
        box.start[d] = image->position.along[dataset->axes[d]->id];
        box.count[d] = 1;
    }
    box.count[rows] = image->height = (size_t)height;
    box.count[rows + 1] = image->width = (size_t)width;
    image->janskys = ARENA_NEW(arena, double, image->width * image->height, error);
    return image->janskys && dataset_read(dataset, &box, READ_DOUBLE, image->janskys, error);
}

// The config's title. A header holds only printable ASCII, so any other character becomes "?".
static void name_object(const Result *result, char name[FITS_MAX_TEXT + 1]) {
    const Json *title = json_get(result->config, "title");
    const char *text = title && title->type == JSON_STRING ? title->string : "black hole";
    size_t length = 0;
    for (size_t room = FITS_MAX_TEXT; *text && room > 1; text++) {
        bool continues_character = (*text & 0xc0) == 0x80;
        if (!continues_character) {
            name[length++] = (char)(*text >= ' ' && *text <= '~' ? *text : '?');
            room -= *text == '\'' ? 2 : 1;
        }
    }
    name[length] = '\0';
}

static void write_keys(const Cfitsio *fits, fitsfile *file, const FitsImage *image, int *status) {
    char object[FITS_MAX_TEXT + 1];
    name_object(image->result, object);
    const char *const texts[][2] = {
        {"OBJECT", object}, {"CTYPE1", "RA---SIN"}, {"CTYPE2", "DEC--SIN"}, {"CUNIT1", "deg"},
        {"CUNIT2", "deg"},  {"TELESCOP", "VLBI"},   {"BUNIT", "JY/PIXEL"},  {"STOKES", "I"}};
    double step = image->pixel_size / MICROARCSECONDS_PER_DEGREE;
    double beam = image->beam / MICROARCSECONDS_PER_DEGREE;
    const struct {
        const char *key;
        double value;
        const char *comment;
    } numbers[] = {{"CDELT1", -step, "[deg] east is to the left"},
                   {"CDELT2", step, "[deg] north is up"},
                   {"CRPIX1", 0.5 * (double)(image->width + 1), NULL},
                   {"CRPIX2", 0.5 * (double)(image->height + 1), NULL},
                   {"CRVAL1", image->right_ascension, "[deg]"},
                   {"CRVAL2", image->declination, "[deg]"},
                   {"OBSRA", image->right_ascension, "[deg]"},
                   {"OBSDEC", image->declination, "[deg]"},
                   {"FREQ", image->frequency, "[Hz]"},
                   {"MJD", image->date, NULL},
                   {"BMAJ", beam, "[deg] full width at half height"},
                   {"BMIN", beam, "[deg]"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fits->ffpkys(file, texts[i][0], texts[i][1], NULL, status);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!isnan(numbers[i].value)) {
            fits->ffpkyd(file, numbers[i].key, numbers[i].value, FITS_ALL_DIGITS,
                         numbers[i].comment, status);
        }
    }
}

// The file is built in memory, since CFITSIO would read brackets in a user's path as commands. Each
// of its calls does nothing once `status` holds a failure.
static bool write_image(const Cfitsio *fits, const FitsImage *image, OutputFile *out,
                        Error *error) {
    void *bytes = NULL;
    size_t size = 0;
    fitsfile *file = NULL;
    int status = 0;
    fits->ffimem(&file, &bytes, &size, FITS_BLOCK_BYTES, realloc, &status);
    fits->ffcrim(file, DOUBLE_IMG, 2, (long[]){(long)image->width, (long)image->height}, &status);
    write_keys(fits, file, image, &status);
    for (size_t from_bottom = 0; from_bottom < image->height; from_bottom++) {
        fits->ffpprd(file, 0, (LONGLONG)(from_bottom * image->width) + 1, (LONGLONG)image->width,
                     image->janskys + (image->height - 1 - from_bottom) * image->width, &status);
    }
    fits->ffclos(file, &status);
    char reason[FLEN_STATUS];
    fits->ffgerr(status, reason);
    bool ok = status == 0 ? output_file_write(out, bytes, size, error)
                          : FAIL_SYSTEM(error, "%s: CFITSIO failed: %s", out->path, reason);
    free(bytes);
    return ok;
}

static bool write_fits(ExportJob *job, Error *error) {
    const Selection *selection = &job->selection;
    FitsImage image = {selection->result, choose_dataset(job->request, selection->result, error),
                       selection_start(selection)};
    Choice finished;
    Cfitsio fits;
    return image.dataset && export_check_whole_image(selection, image.dataset, 2, "FITS", error) &&
           selection_finished(selection, &(AxisList){0}, &job->arena, &finished, error) &&
           read_header(&image, &job->arena, error) && read_pixels(&image, &job->arena, error) &&
           cfitsio_load(&fits, "write FITS", error) &&
           write_image(&fits, &image, &job->file, error);
}

const ExportFormat fits_export = {
    .name = "fits", .suffix = ".fits", .write = write_fits, .is_binary = true};
