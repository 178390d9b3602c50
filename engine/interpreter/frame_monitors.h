/* Structured locking (JVMS 2.11.10): a method must exit the monitors that it enters, and no others.
 * For what compilers write, that is proved once (classfile/monitor_pairing.h). Any other method
 * keeps a list in place of lock records, and breaking the rule gives IllegalMonitorStateException.
 */
#pragma once

#include "engine/model/thread.h"

void frame_enter_monitor(const Frame *frame, Object *object);
void frame_exit_monitor(const Frame *frame, Object *object);
/* As the frame is left. Throws, in place of any pending exception, if it still held a monitor. */
void frame_release_monitors(const Frame *frame);
