# Lowest first. A folder includes only the folders before it.
foreach folder : ['color', 'values', 'time', 'physics', 'tables', 'sound', 'model', 'seed', 'yaml', 'resolve']
  subdir(folder)
endforeach

sources += files('options.c', 'version.c')
