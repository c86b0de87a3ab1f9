// Any bytes as a result that is given as billiards' `balls`. The seed is a game of two balls, as
// this program wrote it. Checksums stop most damage early, so fuzz_earlier.c tries what follows.
#include "config_with_file.h"
#include "result/earlier.h"
#include "result/library.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool started;
    if (!started) {
        result_library_start();
        started = true;
    }
    read_config_with_file("{\"experiment\": \"billiards\", \"parameters\": {\"balls\": ", "}}",
                          data, size, (InputSearch){.open_result = earlier_result_open});
    return 0;
}
