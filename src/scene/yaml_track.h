/* Keyframes in YAML: {ease: smooth, 0: VALUE, 2: {value: VALUE, ease: spring}}, or {csv: PATH}. */
#pragma once

#include "scene/yaml_reader.h"

marbler_status apply_track(Reader *reader, const Param *param, const yaml_node_t *mapping);
