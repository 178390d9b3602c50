/* The C library's calls on files that need the engine's care (see interpose.h). A worker makes
 * those that can wait (offload.h), and a mapped file is kept out of checkpoints. */
#pragma once

/* For the end of the live run: unmaps the files that the JDK has left mapped. */
void files_unmap_all(void);
/* Forks lack those mappings, since a replay needs none. From now on they keep them. */
void files_let_forks_map(void);
