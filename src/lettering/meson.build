optional_parts += {
  'text': {'needs': ['freetype2', 'harfbuzz', 'fribidi'], 'files': ['lettering/layout.c', 'lettering/outlines.c']},
}
