#pragma once

/* A JSON Schema of scenes in their usual spelling. The library takes more, such as
 * quoted numbers. */
void print_schema(void);
