#include "device/drivers.h"

#include "device/device.h"

enum { MAX_PLATFORMS = 16 };

#define WHAT_TO_INSTALL                                                                            \
    "install your graphics card's OpenCL driver, or pocl-opencl-icd to run on the processor"

// If the driver does not know the answer, the variable keeps its value.
#define ASK(cl, id, question, answer)                                                              \
    (cl)->clGetDeviceInfo(id, question, sizeof(answer), &(answer), NULL)

static const char *find_lack(const OpenCl *cl, cl_device_id id) {
    cl_device_fp_config floats = 0;
    cl_device_fp_config doubles = 0;
    cl_bool compiles = CL_FALSE;
    ASK(cl, id, CL_DEVICE_SINGLE_FP_CONFIG, floats);
    ASK(cl, id, CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
    ASK(cl, id, CL_DEVICE_COMPILER_AVAILABLE, compiles);
    return !compiles                                         ? "a compiler"
           : !doubles                                        ? "double precision"
           : !(floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) ? "correctly rounded division"
           : !(floats & CL_FP_DENORM)                        ? "subnormal numbers"
                                                             : NULL;
}

static void add_devices(DeviceOffer *offer, cl_platform_id platform, cl_device_type type) {
    const OpenCl *cl = &offer->cl;
    cl_device_id ids[MAX_DEVICES];
    cl_uint count = 0;
    if (cl->clGetDeviceIDs(platform, type, MAX_DEVICES, ids, &count) != CL_SUCCESS) {
        return;
    }
    for (cl_uint i = 0; i < count && offer->count < MAX_DEVICES; i++) {
        OfferedDevice *device = offer->devices + offer->count++;
        *device = (OfferedDevice){.id = ids[i], .name = "unnamed", .lack = find_lack(cl, ids[i])};
        ASK(cl, ids[i], CL_DEVICE_NAME, device->name);
        ASK(cl, ids[i], CL_DEVICE_GLOBAL_MEM_SIZE, device->memory_bytes);
        ASK(cl, ids[i], CL_DEVICE_MAX_MEM_ALLOC_SIZE, device->largest_buffer);
    }
}

bool drivers_ask(DeviceOffer *offer, Error *error) {
    offer->count = 0;
    if (!opencl_load(&offer->cl, "use OpenCL", error)) {
        return FAIL_SYSTEM(
            error,
            "no OpenCL library was found; it is in ocl-icd-libopencl1. Also " WHAT_TO_INSTALL);
    }
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (offer->cl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS) {
        count = 0;
    }
    const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
                                    CL_DEVICE_TYPE_CPU};
    for (size_t k = 0; k < COUNT_OF(types); k++) {
        for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++) {
            add_devices(offer, platforms[i], types[k]);
        }
    }
    return offer->count > 0 || FAIL_SYSTEM(error, "no OpenCL device was found; " WHAT_TO_INSTALL);
}

void device_list(Buffer *out) {
    DeviceOffer offer;
    Error error;
    if (!drivers_ask(&offer, &error)) {
        buffer_print(out, "opencl: %s\n", error.message);
    }
    for (size_t i = 0; i < offer.count; i++) {
        const OfferedDevice *device = offer.devices + i;
        buffer_print(out, "opencl:%zu  %s, %.1f GB%s%s\n", i, device->name,
                     1e-9 * (double)device->memory_bytes,
                     device->lack ? "; cannot be used, as it lacks " : "",
                     device->lack ? device->lack : "");
    }
}
