#include "engine/verifier/verifier.h"

#include "engine/loader/loading.h"
#include "engine/model/event.h"
#include "engine/model/upcalls.h"

bool class_verify(Class *class)
{
    g_auto(Rejection) rejection = {0};
    if (verify_methods(class, class_load_to_verify, &rejection))
        return true;
    if (!rejection.message)
        return false;
    const char *opcode = opcode_info[rejection.method->code[rejection.pc]].name;
    RAISE(EVENT_CLASS_REJECT, .class = class, .loader = class->loader,
          .method = &class->methods[rejection.method - class->file->methods], .cause = "verify",
          .facts = {{"pc", .number = rejection.pc},
                    {"opcode", .text = opcode ? opcode : "?"},
                    {"problem", .text = rejection.problem},
                    {"expected", .text = rejection.expected ? rejection.expected : ""},
                    {"found", .text = rejection.found ? rejection.found : ""}});
    throw_new(rejection.is_format_error ? "java/lang/ClassFormatError" : "java/lang/VerifyError",
              "%s", rejection.message);
    return false;
}
