/* jvmscope-window: the commands that draw. jvmscope hands its command line over to it. */
#include "app/application.h"
#include "app/bundle.h"
#include "app/commands/commands.h"

#include "engine/session/recording/environment.h"

#include <locale.h>

int main(int argc, char **argv)
{
    environment_keep_for_programs();
    bundle_locate_data();
    (void)setlocale(LC_ALL, "");
    command_set_up_language();
    command_survive_size_limits();
    if (argc > 1 && g_str_equal(argv[1], "export"))
        return command_export((const char *const *)argv + 2);
    return application_run(argc, argv);
}
