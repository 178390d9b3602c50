/* The picture of the trace table (ui/view/trace_table.h), for the pane below the source. */
#pragma once

#include "ui/pages/page.h"

extern const Page values_page;
