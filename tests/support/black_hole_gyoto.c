#include "support/black_hole_gyoto.h"

#include "base/file.h"
#include "numerics/portable_math.h"
#include "support/child.h"

#include <stdio.h>
#include <string.h>

enum { FITS_RECORD = 2880, MAP_BYTES = 8 * GYOTO_SIDE * GYOTO_SIDE };

static void write_scene(Buffer *out, const BlackHoleParameters *parameters) {
    const CameraParameters *camera = &parameters->camera;
    buffer_print(out,
                 "<?xml version='1.0'?>\n"
                 "<Scenery>\n"
                 " <Quantities>Redshift</Quantities>\n"
                 " <RelTol>1e-6</RelTol> <AbsTol>1e-6</AbsTol> <MinimumTime>-1e4</MinimumTime>\n"
                 " <Metric kind='KerrBL'> <Spin>%.17g</Spin> </Metric>\n"
                 " <Astrobj kind='PageThorneDisk'>\n"
                 "  <OpticallyThick/> <RMax>50</RMax>\n"
                 "  <InnerRadius>%.17g</InnerRadius> <OuterRadius>%.17g</OuterRadius>\n"
                 " </Astrobj>\n"
                 " <Screen>\n"
                 "  <ObserverKind>ZAMO</ObserverKind> <AngleKind>Rectilinear</AngleKind>\n"
                 "  <Time unit='geometrical_time'>1000</Time>\n"
                 "  <Distance unit='geometrical'>%.17g</Distance>\n"
                 "  <Inclination unit='degree'>%.17g</Inclination>\n"
                 "  <PALN unit='degree'>180</PALN> <Argument>0</Argument>\n"
                 "  <FieldOfView>%.17g</FieldOfView>\n"
                 " </Screen>\n"
                 "</Scenery>\n",
                 parameters->spin, parameters->disk.inner_radius, parameters->disk.outer_radius,
                 camera->distance, camera->inclination, camera->field_of_view * RADIANS_PER_DEGREE);
}

static bool trace(const ChildFiles *files, int side, ChildCost *cost) {
    char resolution[32];
    char overwrite[sizeof files->output + 1];
    snprintf(resolution, sizeof resolution, "--resolution=%d", side);
    snprintf(overwrite, sizeof overwrite, "!%s", files->output);
    const char *arguments[] = {"gyoto",   "--silent", "--nthreads=1", resolution, files->input,
                               overwrite, NULL};
    return child_run(arguments, cost);
}

// A FITS file: one record of header, then big-endian doubles in the order of our maps.
static bool read_map(const char *path, double *values) {
    Buffer file = {0};
    Error error;
    bool read =
        file_read(path, 4 * MAP_BYTES, &file, &error) && file.size >= FITS_RECORD + MAP_BYTES;
    for (int i = 0; read && i < GYOTO_SIDE * GYOTO_SIDE; i++) {
        uint64_t bits = 0;
        for (int byte = 0; byte < 8; byte++) {
            bits = bits << 8 | (uint8_t)file.data[FITS_RECORD + 8 * i + byte];
        }
        memcpy(values + i, &bits, sizeof bits);
    }
    buffer_free(&file);
    return read;
}

bool gyoto_run(const BlackHoleParameters *parameters, GyotoMap *map) {
    Buffer scene = {0};
    write_scene(&scene, parameters);
    ChildFiles files;
    ChildCost start_up;
    ChildCost whole;
    bool done = child_files_create(&files, "scene.xml", buffer_text(&scene), "map.fits") &&
                trace(&files, 2, &start_up) && trace(&files, GYOTO_SIDE, &whole) &&
                read_map(files.output, map->redshift);
    if (done) {
        map->rays_per_second = GYOTO_SIDE * GYOTO_SIDE / (whole.cpu_seconds - start_up.cpu_seconds);
    }
    child_files_remove(&files);
    buffer_free(&scene);
    return done;
}
