sources += files(
  'compare.c',
  'contact_sheet.c',
  'labels.c',
)
