/* A message dialog's heading. libadwaita 1.7 keeps a large one that cannot wrap and a small one
 * that can, and measures the large one at widths that it does not fit, which GTK warns of. */
#pragma once

/* From now on, the large heading accepts any width. It is still shown only where it fits whole. */
void dialog_heading_allow_any_width(void);
