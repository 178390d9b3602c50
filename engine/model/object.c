#include "engine/model/object.h"

uint8_t *local_objects = (uint8_t *)-LOCAL_OBJECTS_SIZE; /* nowhere, until there is a heap */

Slot value_load_primitive(const void *address, char kind)
{
    switch (kind) {
    case 'Z':
    case 'B':
        return int_slot(*(const int8_t *)address);
    case 'C':
        return int_slot(*(const uint16_t *)address);
    case 'S':
        return int_slot(*(const int16_t *)address);
    case 'I':
    case 'F':
        return int_slot(*(const int32_t *)address);
    default:
        return *(const Slot *)address;
    }
}

void value_store_primitive(void *address, char kind, Slot value)
{
    switch (kind) {
    case 'Z':
        *(int8_t *)address = (int8_t)(value.i & 1);
        break;
    case 'B':
        *(int8_t *)address = (int8_t)value.i;
        break;
    case 'C':
    case 'S':
        *(int16_t *)address = (int16_t)value.i;
        break;
    case 'I':
    case 'F':
        *(int32_t *)address = value.i;
        break;
    default:
        *(Slot *)address = value;
    }
}
