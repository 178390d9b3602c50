/* Initialises the JDK's class library, in the order that it expects of a VM. */
#pragma once

/* Returns with the system class loader ready. A failure ends the run. */
void boot_library(void);
