#include "device/device.h"

#include "device/drivers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAMS = 8 };

// Without the second option, a float's quotient and root may be off by a few roundings.
#define BUILD_OPTIONS "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt -w"

#define MEMORY_CURE "use a smaller picture, another device, or --device cpu"

typedef struct {
    cl_mem memory;
    size_t bytes;
    char name[80]; // of what it holds, for device_write_once
} DeviceBuffer;

typedef struct {
    const DeviceProgram *source;
    cl_program built;
} BuiltProgram;

struct Device {
    OpenCl cl;
    OfferedDevice offered;
    size_t number;
    cl_context context;
    cl_command_queue queue;
    atomic_uint_least64_t launch_count;

    pthread_mutex_t turn; // guards the rest
    Error failure;        // the first of this turn
    DeviceBuffer buffers[DEVICE_MAX_BUFFERS];
    size_t program_count;
    BuiltProgram programs[MAX_PROGRAMS];
};

bool device_failed(const Device *device) {
    return device->failure.kind != ERROR_NONE;
}

// `action` completes "it failed to ...".
static bool check(Device *device, cl_int status, const char *action) {
    if (status == CL_SUCCESS || device_failed(device)) {
        return !device_failed(device);
    }
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
        return FAIL_SYSTEM(&device->failure, "it ran out of memory; " MEMORY_CURE);
    }
    return FAIL_SYSTEM(&device->failure,
                       "it failed to %s (OpenCL error %d); try again, or use --device cpu", action,
                       status);
}

void device_begin(Device *device) {
    pthread_mutex_lock(&device->turn);
    device->failure.kind = ERROR_NONE;
}

bool device_end(Device *device, Error *error) {
    bool failed = device_failed(device);
    if (failed) {
        *error = device->failure;
        error_prefix(error, "opencl:%zu (%s): ", device->number, device->offered.name);
    }
    pthread_mutex_unlock(&device->turn);
    return !failed;
}

// Reads "opencl" or "opencl:N".
static bool parse_choice(const char *choice, size_t *number) {
    const char prefix[] = "opencl:";
    *number = 0;
    if (strncmp(choice, prefix, strlen(prefix)) != 0) {
        return strcmp(choice, "opencl") == 0;
    }
    const char *digits = choice + strlen(prefix);
    *number = strtoul(digits, NULL, 10);
    return digits[0] && !digits[strspn(digits, "0123456789")];
}

static bool connect_to(Device *device, Error *error) {
    cl_device_id id = device->offered.id;
    cl_int status = CL_SUCCESS;
    device_begin(device);
    device->context = device->cl.clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (check(device, status, "start")) {
        device->queue = device->cl.clCreateCommandQueue(device->context, id, 0, &status);
        check(device, status, "start");
    }
    return device_end(device, error);
}

bool device_open(const char *choice, Device **device, Error *error) {
    size_t number = 0;
    DeviceOffer offer;
    *device = NULL;
    if (strcmp(choice, "cpu") == 0) {
        return true;
    }
    if (!parse_choice(choice, &number)) {
        return FAIL_INPUT(error,
                          "--device must be cpu, opencl, or opencl:N with a number that `gedanken "
                          "--version` lists, not \"%s\"",
                          choice);
    }
    if (!drivers_ask(&offer, error)) {
        return false;
    }
    if (number >= offer.count) {
        return FAIL_INPUT(
            error, "--device %s: the last device is opencl:%zu; `gedanken --version` lists them",
            choice, offer.count - 1);
    }
    const OfferedDevice *offered = offer.devices + number;
    if (offered->lack) {
        return FAIL_INPUT(error,
                          "--device %s: %s lacks %s, so it would not give the same results; "
                          "`gedanken --version` lists the other devices",
                          choice, offered->name, offered->lack);
    }
    Device *opened = malloc(sizeof *opened);
    if (!opened) {
        return FAIL_MEMORY(error);
    }
    *opened = (Device){
        .cl = offer.cl, .offered = *offered, .number = number, .turn = PTHREAD_MUTEX_INITIALIZER};
    if (!connect_to(opened, error)) {
        device_close(opened);
        return false;
    }
    *device = opened;
    return true;
}

static void release_buffer(Device *device, int number) {
    if (device->buffers[number].memory) {
        device->cl.clReleaseMemObject(device->buffers[number].memory);
    }
    device->buffers[number] = (DeviceBuffer){0};
}

void device_close(Device *device) {
    if (!device) {
        return;
    }
    if (device->queue) {
        device->cl.clFinish(device->queue);
        device->cl.clReleaseCommandQueue(device->queue);
    }
    for (int number = 0; number < DEVICE_MAX_BUFFERS; number++) {
        release_buffer(device, number);
    }
    for (size_t i = 0; i < device->program_count; i++) {
        device->cl.clReleaseProgram(device->programs[i].built);
    }
    if (device->context) {
        device->cl.clReleaseContext(device->context);
    }
    free(device);
}

uint64_t device_launch_count(const Device *device) {
    return device->launch_count;
}

size_t device_buffer_bytes(const Device *device, int buffer) {
    return device->buffers[buffer].bytes;
}

size_t device_largest_buffer(const Device *device) {
    return (size_t)device->offered.largest_buffer;
}

// Drivers may hand out more than they have, and fail later with no word of the cause.
static bool has_room(Device *device, size_t bytes) {
    double total = (double)bytes;
    for (int number = 0; number < DEVICE_MAX_BUFFERS; number++) {
        total += (double)device->buffers[number].bytes;
    }
    const OfferedDevice *offered = &device->offered;
    return (bytes <= offered->largest_buffer && total <= (double)offered->memory_bytes) ||
           FAIL_SYSTEM(&device->failure,
                       "it has too little memory: %.0f MB, in pieces of up to %.0f MB, where a "
                       "piece of %.0f MB is needed; " MEMORY_CURE,
                       1e-6 * (double)offered->memory_bytes, 1e-6 * (double)offered->largest_buffer,
                       1e-6 * (double)bytes);
}

void device_reserve(Device *device, int buffer, size_t bytes) {
    if (device_failed(device) || bytes <= device->buffers[buffer].bytes) {
        return;
    }
    release_buffer(device, buffer);
    if (!has_room(device, bytes)) {
        return;
    }
    cl_int status = CL_SUCCESS;
    cl_mem memory =
        device->cl.clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    if (check(device, status, "set memory aside")) {
        device->buffers[buffer] = (DeviceBuffer){memory, bytes};
    }
}

static bool begin_writing(Device *device, int buffer, size_t bytes) {
    device_reserve(device, buffer, bytes);
    device->buffers[buffer].name[0] = '\0';
    return !device_failed(device) && bytes > 0;
}

void device_clear(Device *device, int buffer, size_t bytes) {
    const cl_uint zero = 0;
    if (begin_writing(device, buffer, bytes)) {
        check(device,
              device->cl.clEnqueueFillBuffer(device->queue, device->buffers[buffer].memory, &zero,
                                             sizeof zero, 0, bytes, 0, NULL, NULL),
              "clear its memory");
    }
}

void device_write(Device *device, int buffer, const void *data, size_t bytes) {
    if (begin_writing(device, buffer, bytes)) {
        check(device,
              device->cl.clEnqueueWriteBuffer(device->queue, device->buffers[buffer].memory,
                                              CL_TRUE, 0, bytes, data, 0, NULL, NULL),
              "take its input");
    }
}

void device_write_once(Device *device, int buffer, const void *data, size_t bytes,
                       const char *name) {
    DeviceBuffer *target = device->buffers + buffer;
    if (strcmp(target->name, name) != 0) {
        device_write(device, buffer, data, bytes);
        snprintf(target->name, sizeof target->name, "%s", device_failed(device) ? "" : name);
    }
}

void device_read(Device *device, int buffer, void *data, size_t bytes) {
    if (!device_failed(device) && bytes > 0) {
        check(device,
              device->cl.clEnqueueReadBuffer(device->queue, device->buffers[buffer].memory, CL_TRUE,
                                             0, bytes, data, 0, NULL, NULL),
              "return its results");
    }
}

static void fail_with_log(Device *device, cl_program program, cl_int status) {
    const OpenCl *cl = &device->cl;
    size_t size = 0;
    cl->clGetProgramBuildInfo(program, device->offered.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log) {
        cl->clGetProgramBuildInfo(program, device->offered.id, CL_PROGRAM_BUILD_LOG, size, log,
                                  NULL);
    }
    (void)FAIL_SYSTEM(&device->failure,
                      "its driver could not compile the kernels (OpenCL error %d); use --device "
                      "cpu. It says: %.500s",
                      status, log ? log : "");
    free(log);
}

static cl_program built_program(Device *device, const DeviceProgram *source) {
    for (size_t i = 0; i < device->program_count; i++) {
        if (device->programs[i].source == source) {
            return device->programs[i].built;
        }
    }
    const char *text = source->source;
    cl_int status = CL_OUT_OF_RESOURCES;
    cl_program program =
        device->program_count < MAX_PROGRAMS
            ? device->cl.clCreateProgramWithSource(device->context, 1, &text, NULL, &status)
            : NULL;
    if (!check(device, status, "take the kernels")) {
        return NULL;
    }
    const char *options =
        source->single_precision ? BUILD_OPTIONS " -cl-single-precision-constant" : BUILD_OPTIONS;
    status = device->cl.clBuildProgram(program, 1, &device->offered.id, options, NULL, NULL);
    if (status != CL_SUCCESS) {
        fail_with_log(device, program, status);
        device->cl.clReleaseProgram(program);
        return NULL;
    }
    device->programs[device->program_count++] = (BuiltProgram){source, program};
    return program;
}

static cl_int set_argument(Device *device, cl_kernel kernel, cl_uint index,
                           DeviceArgument argument) {
    if (!argument.is_buffer) {
        return device->cl.clSetKernelArg(kernel, index, sizeof argument.value, &argument.value);
    }
    cl_mem memory =
        argument.value == DEVICE_NO_BUFFER ? NULL : device->buffers[argument.value].memory;
    return device->cl.clSetKernelArg(kernel, index, sizeof(cl_mem), &memory);
}

// It waits, because only a kernel's own event is sure to tell that it broke off.
static cl_int run_kernel(Device *device, cl_kernel kernel, size_t items) {
    const size_t group = DEVICE_GROUP;
    size_t whole = (items + group - 1) / group * group;
    cl_event done = NULL;
    cl_int status = device->cl.clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &whole,
                                                      &group, 0, NULL, &done);
    if (status == CL_SUCCESS) {
        status = device->cl.clWaitForEvents(1, &done);
        device->cl.clReleaseEvent(done);
    }
    return status;
}

void device_launch(Device *device, const DeviceProgram *program, const char *kernel, size_t items,
                   const DeviceArgument *arguments, size_t argument_count) {
    cl_program built = device_failed(device) ? NULL : built_program(device, program);
    if (!built) {
        return;
    }
    cl_int status = CL_SUCCESS;
    cl_kernel made = device->cl.clCreateKernel(built, kernel, &status);
    for (cl_uint i = 0; i < argument_count && status == CL_SUCCESS; i++) {
        status = set_argument(device, made, i, arguments[i]);
    }
    check(device, status == CL_SUCCESS ? run_kernel(device, made, items) : status, "run a kernel");
    if (made) {
        device->cl.clReleaseKernel(made);
    }
    device->launch_count++;
}
