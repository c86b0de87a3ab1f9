// One rendered image, pixel for pixel.
#include "report/export.h"
#include "report/image.h"
#include "result/read/column.h"
#include "result/read/finished.h"

static bool write_png(ExportJob *job, Error *error) {
    const ExportRequest *request = job->request;
    const Selection *selection = &job->selection;
    const Result *result = selection->result;
    const char *name = request->name_count > 0 ? request->names[0] : image_usual_name(result);
    const Dataset *dataset = result_dataset(result, name);
    if (request->name_count > 1) {
        return FAIL_INPUT(error, "a PNG holds one dataset; name only the image");
    }
    if (!dataset) {
        return result_lacks(result, name, error);
    }
    Position position = selection_start(selection);
    Choice finished;
    size_t failed = 0;
    RgbImage image;
    Buffer file = {0};
    bool ok =
        (!dataset_is_image(dataset) ||
         export_check_whole_image(selection, dataset, IMAGE_RANK, "PNG", error)) &&
        selection_finished(selection, &(AxisList){0}, &job->arena, &finished, error) &&
        image_read(result, dataset, &position, true, NULL, &job->arena, &image, error) &&
        images_count_failed(selection, &(AxisList){0}, finished, &failed, error) &&
        (failed == 0 ||
         warning_add(
             request->notes, error,
             "warning: that point failed, so its image is black; 'gedanken show' says why")) &&
        png_encode(&image, &file, error) &&
        output_file_write(&job->file, file.data, file.size, error);
    buffer_free(&file);
    return ok;
}

const ExportFormat png_export = {
    .name = "png", .suffix = ".png", .write = write_png, .is_binary = true};
