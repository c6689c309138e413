#include "machine.h"

#include "common.h"

#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

// Only Linux names the processor in a file.
static void read_processor(Machine* machine) {
    FILE* file = fopen("/proc/cpuinfo", "r");
    if (!file) {
        return;
    }
    char line[256];
    while (fgets(line, sizeof line, file) && sscanf(line, "model name : %95[^\n\"\\]", machine->processor) != 1) {
    }
    (void)fclose(file);
}

static const char* best_kernel(void) {
    wend_error error;
    wend_world* world = NULL;
    require(wend_world_create(NULL, &world, &error), &error);
    const wend_kernel kernel = wend_world_get_info(world).kernel;
    wend_world_destroy(world);
    return wend_kernel_name(kernel);
}

Machine machine_describe(void) {
    Machine machine = {.processor = "an unknown processor",
                       .compiler = WEND_BENCH_COMPILER,
                       .kernel = best_kernel(),
                       .cores = sysconf(_SC_NPROCESSORS_ONLN)};
    read_processor(&machine);
    struct utsname names;
    if (uname(&names) >= 0) {
        (void)snprintf(machine.system, sizeof machine.system, "%.40s %.40s", names.sysname, names.machine);
    }
    return machine;
}
