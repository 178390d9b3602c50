/* heap_slot.h declares the variable as a constant, so this file must not include it. */
#include "engine/model/reference_encoding.h"

ReferenceEncoding reference_encoding;
Colours colours;

void reference_encoding_init(ReferenceEncoding encoding)
{
    reference_encoding = encoding;
}
