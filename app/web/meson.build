web_sources = files(
  'edition.c',
  'elements.c',
  'highlight.c',
  'html.c',
  'itinerary.c',
  'languages.c',
  'recorder.c',
  'redaction.c',
  'site.c',
  'style_sheet.c',
  'track.c',
  'transcript.c',
)
web_sources += gnome.compile_resources(
  'web-resources',
  'player/player.gresource.xml',
  source_dir: 'player',
  c_name: 'web',
)
