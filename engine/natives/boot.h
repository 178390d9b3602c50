/* Brings the JDK's class library to life, in the order that it expects of a machine. */
#pragma once

/* Returns with the system class loader ready. A failure ends the run. */
void boot_library(void);
