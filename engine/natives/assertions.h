/* Where `assert` is checked, as -ea, -da and their kin ask. */
#pragma once

void assertions_read_options(void);
