/* A front end sets variables for its own libraries: the window's language, its renderer, where its
 * fonts are. The user's program must see none of them. */
#pragma once

/* Programs will get the environment as it is now, whatever this process sets afterwards. */
void environment_keep_for_programs(void);

/* What was kept. Otherwise NULL, which has a child inherit this process's. */
const char *const *environment_for_programs(void);
