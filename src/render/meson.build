# Lowest first. A folder includes only the folders before it, and scripts/lint checks that.
foreach folder : [
  'core', 'assets', 'camera', 'film', 'lights', 'materials',
  'interior', 'world', 'transport', 'accel', 'frame',
]
  subdir(folder)
endforeach
