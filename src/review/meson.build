sources += files(
  'compare.c',
  'contact_sheet.c',
  'lettering.c',
)
