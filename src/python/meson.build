python = import('python').find_installation()

python.install_sources(
  'marbler/__init__.py',
  'marbler/_calls.py',
  'marbler/_errors.py',
  'marbler/_images.py',
  'marbler/_keys.py',
  'marbler/_library.py',
  'marbler/_picture.py',
  'marbler/_renderer.py',
  'marbler/_samples.py',
  'marbler/_scene.py',
  'marbler/_spelling.py',
  'marbler/_worker.py',
  'marbler/py.typed',
  pure: false,
  subdir: 'marbler')

# A wheel holds no symbolic links, so the package has a copy with no version in its name.
shared_library('marbler', sealed,
  dependencies: libraries,
  link_language: 'c',
  install: true,
  install_dir: python.get_install_dir(pure: false) / 'marbler')
