#include "app/cli/commands.h"
#include "compute/backends/backends.h"

int main(int argc, char** argv) { return gx::app::run_program(argc, argv, gx::standard_backends()); }
