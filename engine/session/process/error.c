#include "engine/session/process/error.h"

G_DEFINE_QUARK(jvmscope_session_error, session_error)
