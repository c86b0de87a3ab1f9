// Any bytes as a table of measurements: for a fit, for a plot, and for a list of times.
#include "config_with_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The config before and after the file's name.
static const char *const configs[][2] = {
    {"{\"experiment\": \"boat\", \"search\": {\"fit\": ",
     ", \"vary\": {\"mass\": {\"from\": 1000, \"to\": 2000}}}}"},
    {"{\"experiment\": \"boat\", \"plots\": [{\"x\": \"time\", \"y\": \"heave\", \"measured\": "
     "{\"file\": ",
     ", \"x\": \"time\", \"y\": \"heave\", \"standard_error\": \"heave_standard_error\"}}]}"},
    {"{\"experiment\": \"boat\", \"parameters\": {\"output_times\": ", "}}"},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        read_config_with_file(configs[i][0], configs[i][1], data, size, (InputSearch){0});
    }
    return 0;
}
