/* The fields and elements that the line which just ran has read and written.
 *
 * While the debug agent records what bytecodes do (see recent.h), each of the program's leaves a
 * note in a ring. The answer comes from the notes of the innermost frame's latest line, within the
 * last ACCESS_HORIZON steps. So it depends on the moment alone, and a short replay can supply it.
 */
#pragma once

#include "engine/classfile/instruction.h"
#include "engine/model/machine.h"
#include "engine/protocol/schema/overview.h"

/* Which bytecodes will be recorded from this step on: those of one thread, or of all for 0, in
 * frames no deeper than `max_depth`. */
typedef struct {
    uint32_t thread;
    int64_t max_depth;
} Coverage;

#define COVERS_ALL ((Coverage){0, INT64_MAX})
#define COVERS_NOTHING ((Coverage){0, 0})

void accesses_set_coverage(Coverage coverage);

/* Notes the bytecode that the innermost frame is about to run. `inputs` are what it will pop. */
void accesses_record(const Instruction *instruction, const Slot *inputs);

/* Whether enough has been recorded to answer. If not, the answer is empty. */
bool accesses_are_known(void);
ObjectAccessList inspect_accesses(void);

typedef enum {
    INDEXING_NONE,
    INDEXING_READ,
    INDEXING_WRITE,
} Indexing;

/* Whether an instruction looks like a[i], list.get(i) or text.charAt(i), or a store to one. Its
 * first two inputs are then the object, which must also be indexable, and the index. */
Indexing instruction_indexing(const ClassFile *file, const Instruction *instruction);
bool object_is_indexable(const Object *object);
