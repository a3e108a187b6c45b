# These are built into the library, and `marbler scenes` lists them in this order.
built_in_files = files('earth.png')
foreach name : ['default', 'ruby', 'citrine', 'jade', 'sapphire', 'pearl', 'lagoon', 'ember', 'wave',
                'glow', 'scratched', 'earth', 'caustic', 'nebula', 'prism', 'lantern']
  built_in_files += files(name + '.yaml')
endforeach
