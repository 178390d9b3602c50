/* The size of a message dialog. From libadwaita 1.6 on, its contents give contradictory answers
 * when asked how wide they must be for some height, and GTK warns of each. */
#pragma once

/* From now on, a message dialog's width is measured apart from its height, and any heading fits. */
void message_layout_install(void);
