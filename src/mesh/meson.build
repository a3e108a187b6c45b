optional_parts += {'models': {'needs': ['assimp'], 'files': []}}
