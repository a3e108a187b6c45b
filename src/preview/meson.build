preview_sources = files(
  'access.c',
  'answers.c',
  'archive.c',
  'documents.c',
  'exports.c',
  'footprint.c',
  'limits.c',
  'preview.c',
  'query.c',
  'replies.c',
  'routes.c',
  'served.c',
  'takeaway.c',
  'upload_check.c',
  'uploads.c',
  'workers.c',
)

server_libraries = [
  dependency('libmicrohttpd', version: '>=0.9.74', required: get_option('serve')),
  dependency('libzip', required: get_option('serve'), include_type: 'system'),
]
has_serve = server_libraries[0].found() and server_libraries[1].found()

page_files = files(
  'page/clock.js',
  'page/colors.js',
  'page/dom.js',
  'page/draft.js',
  'page/drops.js',
  'page/gestures.js',
  'page/gradient.js',
  'page/history.js',
  'page/index.html',
  'page/inputs.js',
  'page/keyframes.js', 'page/lamps.js',
  'page/main.js',
  'page/marbles.js',
  'page/messages.js',
  'page/needs.js',
  'page/panel.css',
  'page/panel.js',
  'page/player.js',
  'page/row.js',
  'page/scene.js',
  'page/server.js',
  'page/style.css',
  'page/takeaway.js',
  'page/timeline.js',
  'page/watch.js',
)
preview_sources += custom_target(input: [page_files, built_in_pictures], output: 'page.c', capture: true,
  command: [embed, 'preview/page.h', 'PAGE_FILES', '@INPUT@'])
