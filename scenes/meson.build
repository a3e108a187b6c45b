# These are built into the library, and `marbler scenes` lists them in this order.
built_in_files = files('earth.png', 'room.png')
built_in_pictures = []
foreach name : ['default', 'ruby', 'citrine', 'jade', 'sapphire', 'pearl', 'lagoon', 'ember', 'wave',
                'glow', 'scratched', 'earth', 'caustic', 'nebula', 'prism', 'lantern', 'click', 'avatar',
                'glass', 'cats-eye', 'latticino', 'onionskin', 'bubbles', 'lutz', 'snow-globe', 'potion',
                'inlay', 'sulphide', 'soap', 'steel', 'ink', 'galaxy', 'toybox', 'monogram', 'pool',
                'handful', 'roll', 'hero', 'hundred', 'drop', 'heap', 'break']
  built_in_files += files(name + '.yaml')
  # A new scene has none until scripts/update-docs has run.
  if import('fs').exists('pictures' / name + '.jpg')
    built_in_pictures += files('pictures' / name + '.jpg')
  endif
endforeach
